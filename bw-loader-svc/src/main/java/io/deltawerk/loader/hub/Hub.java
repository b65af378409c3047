package io.deltawerk.loader.hub;

import io.deltawerk.client.Station;
import io.deltawerk.client.reporting.HubState;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.WarehouseFolder;
import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Destination;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.Target;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Open hub destinations. A request is first cut and stored, and then delivered until that has succeeded. */
@RestController
@RequestMapping("/api/v1/warehouse/destinations")
public final class Hub {
    private static final long MOST_COUNTED = 1_000_000;

    private final WarehouseDatabase database;
    private final Model model;
    private final WarehouseFolder folder;
    private final Archives archives;
    private final Broker broker;
    private final Upstream upstream;
    private final Clock clock;

    Hub(
            WarehouseDatabase database,
            Model model,
            WarehouseFolder folder,
            Archives archives,
            Broker broker,
            Upstream upstream,
            Clock clock) {
        this.database = database;
        this.model = model;
        this.folder = folder;
        this.archives = archives;
        this.broker = broker;
        this.upstream = upstream;
        this.clock = clock;
    }

    /** Those for which rows are kept. */
    public static List<Station> waiting(Transaction tx, Design design) {
        List<Station> stations = new ArrayList<>();
        for (Destination destination : design.reporting().destinations()) {
            HubRequest last = HubRequest.of(tx, destination.name());
            long rows = new Outbox(destination).owedRows(tx, MOST_COUNTED)
                    + (last.stage() == HubRequest.Stage.DELIVERED ? 0 : last.rows());
            if (rows > 0) {
                stations.add(Station.notice(
                        Station.Kind.DESTINATION,
                        destination.name(),
                        ("%d%s row(s) are kept for it. If nobody needs them, take it out of the model and run "
                                        + "'deltawerk model apply'. Else run: deltawerk hub run %s")
                                .formatted(rows, rows >= MOST_COUNTED ? " or more" : "", destination.name())));
            }
        }
        return stations;
    }

    @Operation(summary = "List the open hub destinations (RSBO)")
    @GetMapping
    List<HubState> list() {
        return model.design().reporting().destinations().stream()
                .map(Outbox::new)
                .map(this::state)
                .toList();
    }

    @Operation(summary = "Deliver what a destination is owed. With 'init', a delta starts again with all rows")
    @PostMapping("/{name}/runs")
    public List<HubState> run(@PathVariable String name, @RequestParam(defaultValue = "false") boolean init) {
        return database.besideRealtime(named(name).name(), () -> {
            Outbox outbox = new Outbox(named(name));
            Receiver receiver = receiver(outbox);
            List<HubState> delivered = new ArrayList<>();
            if (!init) {
                deliver(outbox, receiver, delivered);
            }
            database.inSnapshot(tx -> cut(tx, outbox, init));
            database.vacuum(outbox.owed());
            deliver(outbox, receiver, delivered);
            return delivered;
        });
    }

    private boolean cut(Transaction tx, Outbox outbox, boolean init) {
        Destination destination = outbox.destination();
        Provider provider = destination.provider();
        tx.allowScans();
        HubRequest last = HubRequest.of(tx, destination.name());
        boolean isDelta = destination.isDelta() && !init && !last.needsInit();
        long number = last.number() + 1;
        long rows = isDelta
                ? outbox.cutDelta(tx, number)
                : outbox.cutAll(
                        tx,
                        number,
                        provider.relation()
                                .sql(
                                        table -> table.kind() == Target.Kind.CUBE
                                                ? archives.factsOf(tx, table, List.of())
                                                : Sql.publicTable(table.name()),
                                        Sql.literal(LocalDate.now(clock))));
        if (rows > 0 || !isDelta) {
            tx.defer(
                    "UPDATE destination SET request = ?, kind = ?, size = ?, stage = 'CUT', receipt = "
                            + "gen_random_uuid(), needs_init = false WHERE name = ?",
                    number,
                    isDelta ? HubRequest.DELTA : destination.isDelta() ? "init" : "full",
                    rows,
                    destination.name());
        }
        return true;
    }

    private void deliver(Outbox outbox, Receiver receiver, List<HubState> delivered) {
        HubRequest request = database.inTransaction(
                tx -> HubRequest.of(tx, outbox.destination().name()));
        if (request.stage() != HubRequest.Stage.DELIVERED) {
            receiver.deliver(
                    request, receipt -> database.run(tx -> request.reach(tx, HubRequest.Stage.PREPARED, receipt)));
            database.run(tx -> {
                request.reach(tx, HubRequest.Stage.DELIVERED, "");
                outbox.clear(tx);
            });
            delivered.add(state(outbox));
        }
    }

    private Receiver receiver(Outbox outbox) {
        if (outbox.destination().kind() == Destination.Kind.TOPIC && upstream.isAbsent()) {
            throw Refusal.conflict(
                    "Cannot write to a topic: the loader runs without Kafka. Deliver to a file or a table.");
        }
        return switch (outbox.destination().kind()) {
            case CSV, PARQUET -> new FileReceiver(database, folder, outbox);
            case TABLE -> new TableReceiver(database, outbox);
            case TOPIC -> new TopicReceiver(database, broker, outbox);
        };
    }

    private HubState state(Outbox outbox) {
        Destination destination = outbox.destination();
        String to = switch (destination.kind()) {
            case CSV, PARQUET -> folder.lasting(destination.address()).toString();
            case TABLE -> "table %s in %s".formatted(destination.address(), destination.database());
            case TOPIC -> "topic " + destination.address();
        };
        return database.inTransaction(tx -> {
            HubRequest last = HubRequest.of(tx, destination.name());
            return new HubState(
                    destination.name(),
                    destination.provider().name(),
                    to,
                    last.number(),
                    last.kind(),
                    last.rows(),
                    last.needsInit() || last.stage() != HubRequest.Stage.DELIVERED || outbox.owedRows(tx, 1) > 0);
        });
    }

    private Destination named(String name) {
        return Catalog.named("destination", name, model.design().reporting().destinations(), Destination::name);
    }
}
