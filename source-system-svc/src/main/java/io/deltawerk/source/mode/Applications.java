package io.deltawerk.source.mode;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.source.ApplicationState;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.outbox.ParcelTable;
import io.deltawerk.source.outbox.Relays;
import io.deltawerk.source.statistics.V2Updates;
import io.deltawerk.source.tables.InstalledApplication;
import io.deltawerk.source.tables.Lane;
import io.deltawerk.source.tables.LaneTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;

/** The update mode of each application, and where its postings are. */
@Component
final class Applications {
    /** A state waits this long for postings that are just passing through V2 and the outbox. */
    private static final Duration SETTLING_PATIENCE = Duration.ofMillis(250);

    private final SourceDatabase database;
    private final Relays relays;
    private final V2Updates v2;

    Applications(SourceDatabase database, Relays relays, V2Updates v2) {
        this.database = database;
        this.relays = relays;
        this.v2 = v2;
    }

    ApplicationState state(InstalledApplication application) {
        Futures.succeedsWithin(
                v2.of(application)
                        .worker()
                        .passNow()
                        .thenCompose(done -> relays.of(application).flush()),
                SETTLING_PATIENCE);
        return read(application, null);
    }

    ApplicationState flush(InstalledApplication application) {
        Map<String, Cut> posted =
                database.inSnapshot(tx -> application.lanes().modeState(tx).switching()
                        ? Map.of()
                        : Lane.cutsOf(application.lanes().readAll(tx), application.application()));

        // Only V3 postings depend on V2. In the other modes a slow V2 must not hold up the delta.
        if (database.inTransaction(
                tx -> ParcelTable.V2_UPDATE.holds(tx, application.id(), UpdateMode.UNSERIALIZED_V3))) {
            Futures.join(v2.of(application).worker().passNow());
        }
        // A retry during the flush could put a posting into the outbox that the flush does not take.
        boolean held = database.inTransaction(
                tx -> ParcelTable.FAILED_V2_UPDATE.holds(tx, application.id(), UpdateMode.UNSERIALIZED_V3));
        Futures.join(relays.of(application).flush());
        return read(application, held ? Map.of() : posted);
    }

    void beginSwitch(InstalledApplication application, UpdateMode mode) {
        database.run(tx -> application.lanes().changeMode(tx, state -> {
            if (state.mode() == mode) {
                return state;
            }
            if (state.switching()) {
                throw Refusal.conflict(
                        "Cannot switch to %s: the switch to %s is not finished. Run: deltawerk collect %s"
                                .formatted(mode, state.mode(), application.id()));
            }
            return new LaneTable.ModeState(mode, true);
        }));
    }

    void finishSwitch(InstalledApplication application) {
        database.run(tx -> application.lanes().changeMode(tx, state -> new LaneTable.ModeState(state.mode(), false)));
        Futures.join(relays.of(application).flush());
    }

    /** {@code flushed} is what was posted before a flush that has succeeded. */
    private ApplicationState read(InstalledApplication application, @Nullable Map<String, Cut> flushed) {
        String id = application.id();
        return database.inSnapshot(tx -> {
            LaneTable.ModeState mode = application.lanes().modeState(tx);
            Map<String, Long> sent = new TreeMap<>();
            tx.sql("SELECT topic, postings FROM sent WHERE application = ?")
                    .param(id)
                    .query((RowCallbackHandler) row -> sent.put(row.getString(1), row.getLong(2)));
            List<Lane> lanes = application.lanes().readAll(tx);
            long inOutbox = ParcelTable.OUTBOX.postings(tx, id);
            boolean failureHoldsDelta = ParcelTable.FAILED_V2_UPDATE.holds(tx, id, UpdateMode.UNSERIALIZED_V3);
            Map<String, Cut> handedOver = flushed;
            if (failureHoldsDelta) {
                handedOver = Map.of();
            } else if (inOutbox == 0 && !ParcelTable.V2_UPDATE.holds(tx, id, UpdateMode.UNSERIALIZED_V3)) {
                handedOver = requireNonNullElse(flushed, Lane.cutsOf(lanes, application.application()));
            }
            return new ApplicationState(
                    id,
                    mode.mode(),
                    application.laneCount(),
                    mode.switching(),
                    ParcelTable.V2_UPDATE.postings(tx, id),
                    ParcelTable.FAILED_V2_UPDATE.postings(tx, id),
                    failureHoldsDelta,
                    v2.of(application).worker().problem(),
                    inOutbox,
                    inOutbox == 0 ? null : ParcelTable.OUTBOX.oldestTime(tx, id).orElse(null),
                    relays.of(application).problem(),
                    sent,
                    lanes.get(0).epoch(),
                    requireNonNullElse(handedOver, Map.of()),
                    lanes.stream().anyMatch(Lane::hasArchive),
                    application.epochs().inUse(tx));
        });
    }
}
