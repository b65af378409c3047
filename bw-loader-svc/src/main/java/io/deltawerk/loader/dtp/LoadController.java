package io.deltawerk.loader.dtp;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.client.warehouse.LoadOrder;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.load.Loader;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.psa.Coverage;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.sources.Pulls;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
public final class LoadController {
    private static final int MAX_LISTED = 100_000;

    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;
    private final Loader loader;
    private final Pulls pulls;

    LoadController(WarehouseDatabase database, Catalog catalog, Model model, Loader loader, Pulls pulls) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
        this.loader = loader;
        this.pulls = pulls;
    }

    @Operation(summary = "Load a DataSource through to every target: an init the first time, then a delta")
    @PostMapping("/datasources/{dataSource}/loads")
    public LoadResult load(@PathVariable String dataSource, @RequestBody(required = false) @Nullable LoadOrder order) {
        LoadOrder wanted = requireNonNullElse(order, LoadOrder.of(null));
        Loader.check(wanted);
        Extractor extractor = model.design().extractor(dataSource);
        String source =
                wanted.source() == null ? extractor.source() : wanted.source().toLowerCase(Locale.ROOT);
        if (source != null) {
            return pulls.load(new Origin(extractor.name(), source), wanted);
        }
        if (extractor.inCatalog()) {
            return loader.load(catalog.dataSource(dataSource), wanted);
        }
        // It comes only as files, so there is nothing to fetch.
        return model.origins().stream()
                .filter(origin -> origin.dataSource().equals(extractor.name()))
                .map(origin -> pulls.load(origin, wanted))
                .reduce(LoadResult::then)
                .orElseThrow(() -> Refusal.conflict(
                        ("Cannot load %s: it has no source. Give it one in the model, or run: deltawerk "
                                        + "load %<s --file FILE")
                                .formatted(extractor.name())));
    }

    @Operation(summary = "List the selections of a DataSource's inits and full loads")
    @GetMapping("/datasources/{dataSource}/selections")
    SetupOrder selections(@PathVariable String dataSource) {
        return database.inTransaction(
                        tx -> Coverage.of(tx, catalog.dataSource(dataSource).name()))
                .rows();
    }

    @Operation(summary = "List the newest requests of a PSA, DSO or cube, or of all (RSMO)")
    @GetMapping("/requests")
    List<Request> requests(
            @RequestParam(required = false) @Nullable String name,
            @RequestParam(defaultValue = "100") int limit,
            @RequestParam(defaultValue = "false") boolean red,
            @RequestParam(defaultValue = Paging.NO_END) long before) {
        int most = Paging.limit(limit, MAX_LISTED, "requests");
        String target = name == null ? null : model.design().exactName(name);
        return database.inTransaction(tx -> RequestLog.newest(tx, target, red, before, most));
    }
}
