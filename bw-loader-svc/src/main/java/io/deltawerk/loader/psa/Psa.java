package io.deltawerk.loader.psa;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.queue.Confirmation;
import io.deltawerk.client.queue.Position;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.Setup;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Replica;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.Packer;
import io.deltawerk.loader.request.Renumbering;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.request.Terms;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.platform.request.RequestReader;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.work.EachLane;
import io.deltawerk.schemas.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The persistent staging area: it takes requests from the delta queue, and keeps their packages. */
@Component
public final class Psa {
    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;
    private final RequestLog log;
    private final Upstream upstream;
    private final Broker broker;

    /** A request into the PSA, green or red, and what the queue had to say. */
    public record Fetched(Request request, List<String> notes) {}

    private record Reached(QueueRequest delivery, Position position) {}

    Psa(WarehouseDatabase database, Catalog catalog, Model model, RequestLog log, Upstream upstream, Broker broker) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
        this.log = log;
        this.upstream = upstream;
        this.broker = broker;
    }

    public Optional<PsaPosition> position(String dataSource) {
        return database.inTransaction(tx -> PsaPosition.of(tx, dataSource));
    }

    /** Stores a delta or repeat together with the position, and only then confirms. */
    public Fetched fetch(Replica replica, RequestKind kind, Position from, @Nullable Cut upTo) {
        String name = replica.name();
        PsaPosition before = position(name).orElseThrow();
        AtomicReference<Reached> reached = new AtomicReference<>();
        Request request = log.run(RequestLog.Plan.ofPsa(replica.origin(), kind, null, Terms.delta(from)), (tx, id) -> {
            // A repeat may start before a fork that the position lies behind.
            Remedy.checkNoFork(
                    name,
                    Subscription.WAREHOUSE,
                    before.position(),
                    upstream.source().history(name));
            QueueRequest delivery =
                    upstream.queue().open(name, Subscription.WAREHOUSE, RequestOrder.range(kind, from, upTo));
            LongAdder images = new LongAdder();
            Position end = store(tx, id, replica, delivery, images);
            new PsaPosition(before.orFurther(end), delivery.from()).replace(tx, name, Optional.of(before));
            reached.set(new Reached(delivery, end));
            return new RequestLog.Done(Numbers.between(from.cut(), end.cut()), images.sum(), images.sum());
        });
        return request.status() == Request.Status.GREEN
                ? new Fetched(request, confirm(requireNonNull(reached.get())))
                : new Fetched(request, List.of());
    }

    public Fetched store(Replica replica, Snapshot snapshot) {
        String name = replica.name();
        Optional<PsaPosition> before = position(name);
        QueueRequest delivery = snapshot.delivery();
        String selection = snapshot.where().isEmpty() ? null : SetupOrder.describe(snapshot.where());
        Request request = log.run(
                RequestLog.Plan.ofPsa(replica.origin(), snapshot.kind(), selection, snapshot.terms()), (tx, id) -> {
                    long rows = snapshot.setup() == null ? 0 : copy(tx, id, replica, snapshot.setup());
                    Numbers numbers =
                            snapshot.terms().statesEverything() ? Numbers.ofRequestsUpTo(id) : Numbers.ofRequest(id);
                    Coverage coverage = snapshot.coverage();
                    Numbers own = numbers;
                    if (delivery != null) {
                        new PsaPosition(delivery.from(), delivery.from()).replace(tx, name, before);
                        numbers = numbers.plus(Numbers.upTo(delivery.from().cut()));
                        if (snapshot.startsOver()) {
                            Renumbering.startOver(tx, replica.origin(), model.flowsOf(replica.origin()));
                        }
                        if (snapshot.startsOver() || before.isEmpty()) {
                            coverage = coverage.after(delivery.from().cut());
                        }
                    }
                    coverage.store(tx, name, own);
                    return new RequestLog.Done(numbers, rows, rows);
                });
        return request.status() == Request.Status.GREEN && delivery != null
                ? new Fetched(request, confirm(new Reached(delivery, delivery.from())))
                : new Fetched(request, List.of());
    }

    /** Confirms all that real-time loading has stored. The queue refuses a position that no longer holds. */
    public Confirmation acknowledge(String dataSource) {
        Position stored = position(dataSource).orElseThrow().position();
        QueueRequest empty = upstream.queue()
                .open(dataSource, Subscription.WAREHOUSE, RequestOrder.range(RequestKind.DELTA, stored, stored.cut()));
        return upstream.queue().confirm(empty.id(), stored);
    }

    private Position store(Transaction tx, long id, Replica replica, QueueRequest delivery, LongAdder images) {
        RequestReader reader = new RequestReader(
                broker,
                upstream.source(),
                catalog.dataSource(replica.name()),
                replica.codec(),
                delivery,
                Coverage.of(tx, replica.name()).scope());
        PackageTable table = new PackageTable(tx);
        Position end = reader.position(EachLane.map(reader.lanes(), lane -> {
            Packer packages = new Packer(replica.codec(), table.of(id));
            RequestReader.LaneEnd laneEnd = reader.read(lane, delta -> {
                images.add(delta.images());
                packages.add(delta);
            });
            packages.flush();
            return laneEnd;
        }));
        table.flush();
        return end;
    }

    private long copy(Transaction tx, long id, Replica replica, Setup setup) {
        replica.checkIsOf(setup);
        PackageTable table = new PackageTable(tx);
        PackageSink packages = table.of(id);
        EachLane.run(
                replica.lanes(),
                lane -> upstream.source()
                        .readSetup(
                                setup.id(),
                                lane,
                                record -> packages.add(
                                        lane, record, replica.codec().split(record))));
        table.flush();
        return setup.rows();
    }

    private List<String> confirm(Reached reached) {
        List<String> notes = new ArrayList<>(reached.delivery().notes());
        try {
            notes.addAll(upstream.queue()
                    .confirm(reached.delivery().id(), reached.position())
                    .notes());
        } catch (ApiException e) {
            notes.add("The data is stored, but the queue keeps it until the next load confirms it. " + e.getMessage());
        }
        return notes;
    }
}
