package io.deltawerk.loader.scheduler;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.loader.chain.Chain;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When each chain is due next. A due time moves on in the transaction that starts its run, so it starts one. */
final class Timetable {
    private record Row(
            String schedule,
            @Nullable Instant dueAt,
            @Nullable Boolean paused) {}

    private static final Row NONE = new Row("", null, null);

    private final Transaction tx;
    private final Map<String, Row> byChain = new HashMap<>();

    Timetable(Transaction tx) {
        this.tx = tx;
        tx.sql("SELECT * FROM chain_schedule").query(row -> {
            byChain.put(
                    row.getString("chain"),
                    new Row(
                            row.getString("schedule"),
                            Sql.instant(row, "due_at"),
                            row.getObject("paused", Boolean.class)));
        });
    }

    boolean isPaused(Chain chain) {
        return requireNonNullElse(rowOf(chain).paused(), chain.start().paused());
    }

    @Nullable
    Instant dueAt(Chain chain) {
        return rowOf(chain).dueAt();
    }

    void pause(Chain chain, boolean paused, Instant now) {
        Row row = rowOf(chain);
        Row changed = new Row(row.schedule(), row.dueAt(), paused);
        byChain.put(chain.name(), changed);
        store(chain, scheduleOf(chain).equals(row.schedule()) ? changed : planned(chain, now));
    }

    /** A chain that comes back to the model owes no start for the time that it was gone. */
    void keepOnly(List<Chain> chains) {
        tx.defer("UPDATE chain_schedule SET schedule = '', due_at = NULL WHERE chain <> ALL (?)", (Object)
                chains.stream().map(Chain::name).toArray(String[]::new));
    }

    /**
     * Whether the chain is to start now. All the times that were missed make one start. Only a loader with a new model
     * replaces another schedule, as two with different ones would else take turns at it.
     */
    boolean advance(Chain chain, Instant now, boolean isNewModel) {
        Row row = rowOf(chain);
        boolean stands = scheduleOf(chain).equals(row.schedule());
        boolean isDue = stands && row.dueAt() != null && !row.dueAt().isAfter(now);
        // A stored time stands until it has come, so that a loader whose clock is behind cannot bring one back.
        if (isDue || (!stands && (isNewModel || !byChain.containsKey(chain.name())))) {
            store(chain, planned(chain, now));
        }
        return isDue;
    }

    /** For a test's clock that was set back. */
    static void forgetAfterNext(Transaction tx, List<Chain> chains, Instant now) {
        for (Chain chain : chains) {
            if (chain.start().cron() != null) {
                tx.defer(
                        "UPDATE chain_schedule SET due_at = least(due_at, ?) WHERE chain = ? AND due_at IS NOT NULL",
                        Sql.timestamp(chain.start().next(now)),
                        chain.name());
            }
        }
    }

    private String scheduleOf(Chain chain) {
        return isPaused(chain) || chain.start().cron() == null
                ? ""
                : chain.start().cron() + " " + chain.start().zone();
    }

    private Row planned(Chain chain, Instant now) {
        String schedule = scheduleOf(chain);
        return new Row(
                schedule,
                schedule.isEmpty() ? null : chain.start().next(now),
                rowOf(chain).paused());
    }

    private Row rowOf(Chain chain) {
        return byChain.getOrDefault(chain.name(), NONE);
    }

    private void store(Chain chain, Row row) {
        byChain.put(chain.name(), row);
        tx.sql("""
                INSERT INTO chain_schedule VALUES (?, ?, ?::timestamptz, ?::boolean) ON CONFLICT (chain)
                DO UPDATE SET (schedule, due_at, paused) = (excluded.schedule, excluded.due_at, excluded.paused)
                """)
                .params(chain.name(), row.schedule())
                .param(row.dueAt() == null ? null : Sql.timestamp(row.dueAt()))
                .param(row.paused())
                .update();
    }
}
