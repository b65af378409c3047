package io.deltawerk.loader.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.LogLine;
import io.deltawerk.loader.chain.Run;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored runs and their logs, as anyone may read them. */
final class RunTable {
    private static final int LINES_PER_PAGE = 200;

    /** A run with what its rules do not need to know. */
    record Entry(
            Run run,
            ChainRun.Status status,
            String startedBy,
            @Nullable Long parent,
            Instant startedAt,
            @Nullable Instant endedAt) {
        ChainRun describe() {
            return new ChainRun(
                    run.id(), run.chain().name(), status, startedBy, parent, startedAt, endedAt, run.describe());
        }

        Entry with(ChainRun.Status other, Instant now) {
            return new Entry(run, other, startedBy, parent, startedAt, other.hasEnded() ? now : null);
        }
    }

    private final Transaction tx;
    private final Instant now;

    RunTable(Transaction tx, Instant now) {
        this.tx = tx;
        this.now = now;
    }

    List<Entry> open() {
        return select("WHERE ended_at IS NULL ORDER BY id");
    }

    Optional<Entry> find(long id) {
        return select("WHERE id = ?", id).stream().findFirst();
    }

    /** The one under way, or else the newest. */
    Optional<Entry> current(String chain) {
        return select("WHERE chain = ? AND status = 'YELLOW'", chain).stream()
                .findFirst()
                .or(() -> newest(chain, Long.MAX_VALUE, 1).stream().findFirst());
    }

    List<Entry> newest(String chain, long before, int limit) {
        return select("WHERE chain = ? AND id < ? ORDER BY id DESC LIMIT ?", chain, before, limit);
    }

    Optional<Run> lastGreenBefore(Run run) {
        return select(
                        "WHERE chain = ? AND id < ? AND status = 'GREEN' ORDER BY id DESC LIMIT 1",
                        run.chain().name(),
                        run.id())
                .stream()
                .findFirst()
                .map(Entry::run);
    }

    /** By its number, or by its chain. */
    Entry named(String run) {
        return (run.matches("\\d{1,18}") ? find(Long.parseLong(run)) : current(run.toLowerCase(Locale.ROOT)))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_FOUND, "Cannot find a run '%s'. See: deltawerk chain list".formatted(run)));
    }

    List<LogLine> log(long run, long after) {
        return tx.sql("SELECT id, at, step, text FROM chain_log WHERE run = ? AND id > ? ORDER BY id LIMIT ?")
                .params(run, after, LINES_PER_PAGE)
                .query((row, n) -> new LogLine(
                        row.getLong(1), requireNonNull(Sql.instant(row, "at")), row.getString(3), row.getString(4)))
                .list();
    }

    void write(long run, @Nullable String step, String text) {
        // A command's output may hold anything, and PostgreSQL refuses NUL.
        tx.defer(
                "INSERT INTO chain_log (run, at, step, text) SELECT id, ?, nullif(?, ''), ? FROM chain_run WHERE id = ?",
                Sql.timestamp(now),
                requireNonNullElse(step, ""),
                text.replace('\0', ' '),
                run);
    }

    private List<Entry> select(String clauses, Object... parameters) {
        return tx.sql("SELECT * FROM chain_run " + clauses)
                .params(parameters)
                .query((row, n) -> new Entry(
                        new Run(row.getLong("id"), Json.read(row, "state", Run.Stored.class), now),
                        ChainRun.Status.valueOf(row.getString("status")),
                        row.getString("started_by"),
                        row.getObject("parent", Long.class),
                        requireNonNull(Sql.instant(row, "started_at")),
                        Sql.instant(row, "ended_at")))
                .list();
    }
}
