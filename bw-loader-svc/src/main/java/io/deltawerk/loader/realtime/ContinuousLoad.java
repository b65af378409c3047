package io.deltawerk.loader.realtime;

import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.load.Loader;
import io.deltawerk.loader.load.TargetTables;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.psa.Psa;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.request.RequestFollower;
import io.deltawerk.platform.work.Worker;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.EncodedDelta;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Loads a delta queue as it grows. A batch is what arrived while the last was written, so batches grow with load. */
@Component
final class ContinuousLoad {
    private final WarehouseDatabase database;
    private final Model model;
    private final Loader loader;
    private final Psa psa;
    private final RequestLog log;
    private final TargetTables tables;
    private final Broker broker;
    private final Clock clock;

    ContinuousLoad(
            WarehouseDatabase database,
            Model model,
            Loader loader,
            Psa psa,
            RequestLog log,
            TargetTables tables,
            Broker broker,
            Clock clock) {
        this.database = database;
        this.model = model;
        this.loader = loader;
        this.psa = psa;
        this.log = log;
        this.tables = tables;
        this.broker = broker;
        this.clock = clock;
    }

    /** Runs until someone else wants the targets. */
    void run(DataSource dataSource, Closing closing, Daemon daemon) {
        OpenRequests requests = database.holding(dataSource, () -> {
            // A failed batch fails for all targets. A batch load shows which one is at fault, and serves the others.
            loader.prepareForRealtime(dataSource, daemon.hasFailed());
            psa.acknowledge(dataSource);
            return database.inTransaction(
                    tx -> new OpenRequests(tx, log, tables, dataSource, model.targetsOf(dataSource)));
        });
        daemon.works();

        // Confirming waits for Kafka's open transactions, which must not hold up the next batch.
        try (Worker confirming = new Worker(
                        "realtime-confirm-" + dataSource.name(),
                        () -> database.besideRealtime(dataSource, () -> psa.acknowledge(dataSource)));
                RequestFollower follower =
                        new RequestFollower(broker, dataSource.name(), requests.codec(), requests.start())) {
            confirming.start();
            Instant closesAt = Instant.MAX;
            long images = 0;
            GapWatch gaps = new GapWatch(clock, daemon);
            while (!daemon.isStopped() && !follower.mustStartAgain()) {
                List<EncodedDelta> deltas = follower.next();
                gaps.check(follower);
                if (!deltas.isEmpty()) {
                    if (!database.inTransaction(tx -> requests.append(tx, deltas, follower.position()))) {
                        return;
                    }
                    closesAt = images == 0 ? clock.instant().plus(closing.age()) : closesAt;
                    images += deltas.stream().mapToLong(EncodedDelta::images).sum();
                }
                if (images >= closing.images() || !clock.instant().isBefore(closesAt)) {
                    requests.close();
                    confirming.wakeWithin(Duration.ZERO);
                    closesAt = Instant.MAX;
                    images = 0;
                }
            }
        }
    }
}
