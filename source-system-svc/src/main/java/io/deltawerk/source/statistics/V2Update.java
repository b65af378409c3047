package io.deltawerk.source.statistics;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.source.FailedUpdate;
import io.deltawerk.client.source.Retry;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.testing.Fault;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.testing.Faults;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.platform.work.Worker;
import io.deltawerk.schemas.delta.Update;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.outbox.Parcel;
import io.deltawerk.source.outbox.ParcelTable;
import io.deltawerk.source.outbox.Relay;
import io.deltawerk.source.tables.Extraction;
import io.deltawerk.source.tables.InstalledApplication;
import io.deltawerk.source.tables.PerApplication;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * The V2 update of one application: it adds postings to the statistics after V1 has committed them. Under
 * unserialized V3 it then passes their images on to the outbox. A posting that fails is set aside alone.
 */
public final class V2Update implements PerApplication.Part {
    private static final int PARCELS_BETWEEN_VACUUMS = 2_000;
    static final int LISTED_FAILURES = 1_000;
    private static final Duration RELAY_DELAY = Duration.ofMillis(10);

    private final SourceDatabase database;
    private final String application;
    private final Relay relay;
    private final Clock clock;
    private final Faults faults;
    private final List<StatisticsTable> tables;

    private final Worker worker;
    private final AtomicInteger parcelsSinceVacuum = new AtomicInteger();

    private volatile @Nullable Inputs inputs;

    /** The tables as they read the images of one epoch. */
    private record Inputs(long epoch, List<StatisticsTable> tables) {}

    private record Entry(UpdateMode mode, Update update) {}

    V2Update(SourceDatabase database, InstalledApplication application, Relay relay, Clock clock, Faults faults) {
        this.faults = faults;
        this.database = database;
        this.application = application.id();
        this.relay = relay;
        this.clock = clock;
        tables = application.application().statistics().stream()
                .map(statistic ->
                        new StatisticsTable(statistic, statistic.from().structure()))
                .toList();

        worker = new Worker("v2-" + application.id(), this::pass);
    }

    V2Update start() {
        database.run(tx -> tables.forEach(table -> table.create(tx)));
        worker.start();
        return this;
    }

    @Override
    public void close() {
        worker.close();
    }

    public Worker worker() {
        return worker;
    }

    public Contributions newContributions(Extraction extraction) {
        Inputs known = inputs;
        if (known == null || known.epoch() != extraction.epoch()) {
            known = new Inputs(
                    extraction.epoch(),
                    tables.stream().map(table -> table.from(extraction)).toList());
            inputs = known;
        }
        return new Contributions(known.tables());
    }

    List<StatisticsTable> tables() {
        return tables;
    }

    List<FailedUpdate> failures(long afterId, int limit) {
        Futures.join(worker.passNow());
        return database.inTransaction(tx -> tx.sql(
                        "SELECT * FROM failed_v2_update WHERE application = ? AND id > ? ORDER BY id LIMIT ?")
                .params(application, afterId, Paging.limit(limit, LISTED_FAILURES, "updates"))
                .query((row, n) -> new FailedUpdate(
                        row.getLong("id"),
                        application,
                        row.getString("document"),
                        requireNonNull(Sql.instant(row, "failed_at")),
                        UpdateMode.ofCode(row.getString("mode")) == UpdateMode.UNSERIALIZED_V3,
                        row.getString("cause")))
                .list());
    }

    Retry retry() {
        Futures.join(worker.passNow());
        return new Retry(runAll(ParcelTable.FAILED_V2_UPDATE), failures(0, LISTED_FAILURES));
    }

    private void pass() {
        runAll(ParcelTable.V2_UPDATE);
        // Parcels pass through the outbox as fast as through here, and nobody waits for this thread.
        if (parcelsSinceVacuum.get() >= PARCELS_BETWEEN_VACUUMS) {
            parcelsSinceVacuum.set(0);
            database.vacuum("outbox, v2_update");
        }
    }

    /** Runs what waits in the table now, and returns how many postings that was. */
    private long runAll(ParcelTable waiting) {
        long lastId = database.inTransaction(tx -> waiting.lastId(tx, application));
        long postings = 0;
        for (int taken = lastId == 0 ? 0 : runOldest(waiting, lastId); taken > 0; taken = runOldest(waiting, lastId)) {
            postings += taken;
        }
        return postings;
    }

    private int runOldest(ParcelTable waiting, long lastId) {
        List<Entry> entries = new ArrayList<>();
        database.run(tx -> {
            // One at a time: two transactions that add to the same sums in another order would deadlock.
            tx.sql("SELECT pg_advisory_xact_lock(hashtext('v2'), hashtext(?))")
                    .param(application)
                    .query(row -> {});
            ParcelTable.Batch batch = waiting.oldest(tx, application, lastId, List.of());
            parcelsSinceVacuum.addAndGet(batch.ids().size());
            waiting.remove(tx, application, batch.ids());
            for (Parcel parcel : batch.parcels()) {
                parcel.updates().forEach(update -> entries.add(new Entry(parcel.mode(), update)));
            }
            List<Entry> spared = waiting == ParcelTable.V2_UPDATE ? withoutFaults(tx, entries) : entries;
            if (spared.size() < entries.size()) {
                runAndPassOn(tx, spared);
                return;
            }
            if (!entries.isEmpty() && !runOrSetAside(tx, entries)) {
                return;
            }
            ParcelTable.OUTBOX.add(
                    tx,
                    application,
                    batch.parcels().stream().filter(V2Update::carriesImages).toList());
        });
        if (entries.stream().anyMatch(entry -> entry.mode() == UpdateMode.UNSERIALIZED_V3)) {
            relay.wakeWithin(RELAY_DELAY);
        }
        return entries.size();
    }

    /** True if all went through together. Otherwise each entry has been passed on or set aside. */
    private boolean runOrSetAside(Transaction tx, List<Entry> entries) {
        tx.execute("SAVEPOINT attempt");
        try {
            List<Update> updates = entries.stream().map(Entry::update).toList();
            tables.forEach(table -> table.add(tx, updates));
            tx.execute("RELEASE attempt");
            return true;
        } catch (DataAccessException e) {
            if (!Sql.isCausedByData(e)) {
                throw e;
            }
            tx.execute("ROLLBACK TO attempt");
            tx.execute("RELEASE attempt");
            if (entries.size() == 1) {
                setAside(tx, entries.get(0), Problems.cause(e));
                return false;
            }
        }
        int middle = entries.size() / 2;
        runAndPassOn(tx, entries.subList(0, middle));
        runAndPassOn(tx, entries.subList(middle, entries.size()));
        return false;
    }

    private void runAndPassOn(Transaction tx, List<Entry> entries) {
        if (runOrSetAside(tx, entries)) {
            ParcelTable.OUTBOX.add(
                    tx,
                    application,
                    entries.stream()
                            .map(V2Update::parcel)
                            .filter(V2Update::carriesImages)
                            .toList());
        }
    }

    private List<Entry> withoutFaults(Transaction tx, List<Entry> entries) {
        List<Entry> spared = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            if (faults.strikes(Fault.Kind.V2, entry.update().document())) {
                setAside(tx, entry, "A test asked for it, with: deltawerk fault v2");
            } else {
                spared.add(entry);
            }
        }
        return spared;
    }

    private void setAside(Transaction tx, Entry entry, String cause) {
        tx.sql("""
                INSERT INTO failed_v2_update (application, mode, postings, package, document, failed_at, cause)
                VALUES (?, ?, 1, ?, ?, ?, ?)
                """)
                .params(application, entry.mode().code(), parcel(entry).stored())
                .params(entry.update().document(), Sql.timestamp(clock.instant()), cause)
                .update();
    }

    private static Parcel parcel(Entry entry) {
        return Parcel.of(entry.mode(), List.of(entry.update())).get(0);
    }

    private static boolean carriesImages(Parcel parcel) {
        return parcel.mode() == UpdateMode.UNSERIALIZED_V3;
    }
}
