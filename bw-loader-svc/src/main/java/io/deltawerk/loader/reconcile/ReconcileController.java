package io.deltawerk.loader.reconcile;

import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.loader.NewestResults;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
public final class ReconcileController {
    /** {@code name} is null for all targets. */
    record Kept(Instant at, @Nullable String name, List<String> where, Reconciliation result) {}

    private final WarehouseDatabase database;
    private final Clock clock;
    private final Catalog catalog;
    private final Model model;
    private final Reconciler reconciler;
    private final Upstream upstream;

    ReconcileController(
            Model model,
            Reconciler reconciler,
            Upstream upstream,
            WarehouseDatabase database,
            Clock clock,
            Catalog catalog) {
        this.catalog = catalog;
        this.database = database;
        this.clock = clock;
        this.model = model;
        this.reconciler = reconciler;
        this.upstream = upstream;
    }

    @Operation(summary = "Load up to one cut, and compare a target, those of a DataSource, or all with the source")
    @PostMapping("/reconciliations")
    Reconciliation reconcile(@RequestParam(required = false) @Nullable String name, HttpServletRequest request) {
        return reconcile(name, TableQuery.values(request, "where"));
    }

    public Reconciliation reconcile(@Nullable String name, List<String> where) {
        String exact = name == null ? null : model.design().exactName(name);
        Predicate<Flow> wanted = flow -> (exact == null
                        || exact.equals(flow.target().name())
                        || exact.equals(flow.origin().dataSource()))
                && !(flow.origin().isOwn() && upstream.isAbsent());
        List<Reconciliation> all = model.originsOf(wanted).stream()
                .map(origin -> reconciler.reconcile(origin, wanted, where))
                .toList();
        Reconciliation result = new Reconciliation(
                all.stream().flatMap(each -> each.targets().stream()).toList(),
                all.stream().flatMap(each -> each.notes().stream()).toList());
        // A load test would crowd the others out.
        if (catalog.only(Catalog.Presence.IN_LOAD_TESTS).dataSourceNames().stream()
                .noneMatch(each -> each.equals(exact))) {
            database.run(tx -> NewestResults.RECONCILIATION.add(tx, new Kept(clock.instant(), exact, where, result)));
        }
        return result;
    }

    @Operation(summary = "List the results of the last reconciliations, newest first")
    @GetMapping("/reconciliations")
    List<Kept> results() {
        return database.inTransaction(tx -> NewestResults.RECONCILIATION.read(tx, Kept.class));
    }

    @Operation(summary = "Show what a repair would change, of the rows that 'where' selects or of all")
    @PostMapping("/datasources/{dataSource}/repair-previews")
    Reconciliation previewRepair(@PathVariable String dataSource, HttpServletRequest request) {
        return reconciler.previewRepair(
                Catalog.named(
                        "source system's DataSource with targets",
                        dataSource,
                        model.ownDataSources(),
                        DataSource::name),
                TableQuery.values(request, "where"));
    }
}
