package io.deltawerk.loader.trace;

import io.deltawerk.client.queue.Posted;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.install.TargetTables;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.web.Records;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows what a request has brought into the PSA, or has written to a DSO's change log. */
@RestController
final class PsaController {
    private static final int PER_PAGE = 25;

    /** {@code application} is given where its documents can be followed. {@code next} gives the page after it. */
    record Page(
            Request request,
            @Nullable String application,
            List<Posted> postings,
            @Nullable String next) {}

    private final WarehouseDatabase database;
    private final Model model;
    private final TargetTables tables;

    PsaController(WarehouseDatabase database, Model model, TargetTables tables) {
        this.database = database;
        this.model = model;
        this.tables = tables;
    }

    @Operation(summary = "Show a request, with a page of its postings in the PSA or the change log")
    @GetMapping("/api/v1/warehouse/requests/{id}")
    Page show(@PathVariable long id, @RequestParam(defaultValue = "0,0,0") List<Long> page) {
        if (page.size() != 3 || page.get(2) < 0) {
            throw Refusal.badInput("Cannot read this 'page'. Give the 'next' of the page before.");
        }
        LoggedRequest logged = database.inTransaction(tx -> RequestLog.get(tx, id));
        Optional<Flow> flow = model.flow(logged.flow());
        if (logged.isOfPsa() && model.origins().contains(logged.origin())) {
            Extractor extractor = model.design().extractor(logged.origin().dataSource());
            return read(logged, extractor.dataSource(), tables.psaOf(extractor), page);
        }
        return flow.map(Flow::target)
                .filter(target -> target.layer() == Request.Layer.DSO)
                .map(dso -> read(
                        logged,
                        Extractor.foreign(dso.name(), dso.structure(), dso.key(), Map.of()),
                        tables.changeLogOf(flow.get()),
                        page))
                .orElse(new Page(logged.request(), null, List.of(), null));
    }

    /** A place is a package's lane and sequence, and a posting in it. */
    private Page read(LoggedRequest logged, DataSource shape, LuwCodec codec, List<Long> from) {
        List<Posted> postings = new ArrayList<>();
        AtomicReference<String> next = new AtomicReference<>();
        database.run(tx ->
                PackageTable.readFrom(tx, logged.id(), from.get(0), from.get(1), PER_PAGE + 1, (sequence, record) -> {
                    List<EncodedDelta> deltas = codec.split(record);
                    for (int i = sequence.equals(from.get(1)) ? from.get(2).intValue() : 0; i < deltas.size(); i++) {
                        if (postings.size() == PER_PAGE) {
                            next.set("%d,%d,%d".formatted(deltas.get(i).lane(), sequence, i));
                            return false;
                        }
                        postings.add(Records.of(shape, codec.decode(deltas.get(i))));
                    }
                    return true;
                }));
        return new Page(
                logged.request(),
                logged.isOfPsa() && logged.origin().isOwn() ? shape.application() : null,
                postings,
                next.get());
    }
}
