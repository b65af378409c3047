package io.deltawerk.loader.scheduler;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.Intervention;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Interventions;
import io.deltawerk.loader.chain.Run;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.scheduler.RunTable.Entry;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The runs within a transaction that may change them. Such transactions take turns, across all loaders. */
final class Runs {
    private static final int KEPT_PER_CHAIN = 1_000;

    private final Transaction tx;
    private final Instant now;
    private final Design design;
    private final RunTable table;
    private final Map<Long, Entry> byId = new TreeMap<>();

    private Runs(Transaction tx, Design design, Clock clock) {
        this.tx = tx;
        this.design = design;
        tx.execute("LOCK chain_run IN EXCLUSIVE MODE");
        now = clock.instant();
        table = new RunTable(tx, now);
        table.open().forEach(entry -> byId.put(entry.run().id(), entry));
    }

    /** Stores what the work has changed. */
    static <T> T change(Transaction tx, Design design, Clock clock, Function<Runs, T> work) {
        Runs runs = new Runs(tx, design, clock);
        T result = work.apply(runs);
        runs.byId.values().forEach(runs::store);
        return result;
    }

    Instant now() {
        return now;
    }

    List<Entry> having(ChainRun.Status status) {
        return byId.values().stream().filter(entry -> entry.status() == status).toList();
    }

    Optional<Entry> find(long id) {
        return Optional.ofNullable(
                byId.computeIfAbsent(id, unused -> table.find(id).orElse(null)));
    }

    /** It may have turned green in this very transaction. */
    Optional<Run> lastGreenBefore(Run run) {
        return having(ChainRun.Status.GREEN).stream()
                .map(Entry::run)
                .filter(other -> other.id() < run.id()
                        && other.chain().name().equals(run.chain().name()))
                .reduce((earlier, later) -> later)
                .or(() -> table.lastGreenBefore(run));
    }

    /** One run of a chain works at a time. A start joins one that is queued, as that has yet to read anything. */
    Entry start(Chain chain, boolean serial, String by, @Nullable Long parent) {
        return having(ChainRun.Status.QUEUED).stream()
                .filter(queued -> parent == null
                        && queued.parent() == null
                        && queued.run().isSerial() == serial
                        && queued.run().chain().equals(chain)
                        && isUntouched(queued.run()))
                .findFirst()
                .map(queued -> {
                    queued.run().note(null, "Also asked for by %s.".formatted(by));
                    return queued;
                })
                .orElseGet(() -> create(chain, serial, by, parent));
    }

    /** Starts the chains that wait for the event, and are not paused. */
    List<Entry> raise(String event, String by) {
        Timetable timetable = new Timetable(tx);
        return design.chains().stream()
                .filter(chain -> chain.start().events().contains(event) && !timetable.isPaused(chain))
                .map(chain -> start(chain, false, "the event %s from %s".formatted(event, by), null))
                .toList();
    }

    /** A step that is tried again repairs the subchain's run, so that what was done there is not done twice. */
    void startSubchain(Run parent, Chain.Step step, Action.Subchain action) {
        String by = "run %d of %s".formatted(parent.id(), parent.chain().name());
        Entry earlier = Optional.ofNullable(parent.state(step).subchain())
                .flatMap(this::find)
                .orElse(null);
        long id;
        if (earlier == null || !earlier.run().chain().name().equals(action.chain())) {
            id = start(design.chain(action.chain()), parent.isSerial(), by, parent.id())
                    .run()
                    .id();
        } else {
            id = earlier.run().id();
            if (earlier.status() == ChainRun.Status.RED && Interventions.canRepair(earlier.run())) {
                apply(earlier, Intervention.REPAIR, null, by);
            }
        }
        parent.await(step, id, "Waits for run %d of %s.".formatted(id, action.chain()));
    }

    Entry intervene(String run, Intervention how, @Nullable String step, String by) {
        return intervene(find(table.named(run).run().id()).orElseThrow(), how, step, by);
    }

    void setStatus(Entry entry, ChainRun.Status status) {
        Run run = entry.run();
        byId.put(run.id(), entry.with(status, now));
        run.note(
                null,
                switch (status) {
                    case QUEUED -> "Opened again.";
                    case YELLOW -> "Running.";
                    case GREEN, RED -> "Ended %s.".formatted(status.code());
                });
        if (status.hasEnded()) {
            tx.defer("""
                    DELETE FROM chain_run WHERE chain = ? AND ended_at < ?
                        AND id < (SELECT id FROM chain_run WHERE chain = ? ORDER BY id DESC OFFSET ? LIMIT 1)
                    """, run.chain().name(), Sql.timestamp(now), run.chain().name(), KEPT_PER_CHAIN - 1);
        }
    }

    private Entry intervene(Entry entry, Intervention how, @Nullable String step, String by) {
        Run run = entry.run();
        List<Long> subchains = run.steps(StepStatus.WAITING::equals).stream()
                .map(each -> run.state(each).subchain())
                .filter(Objects::nonNull)
                .toList();
        apply(entry, how, step, by);
        if (how == Intervention.CANCEL) {
            subchains.stream()
                    .flatMap(id -> find(id).stream())
                    .filter(sub -> !sub.status().hasEnded())
                    .forEach(sub -> intervene(sub, how, null, by));
        } else if (entry.status().hasEnded() && entry.parent() != null) {
            find(entry.parent()).ifPresent(parent -> resume(parent, run.id(), by));
        }
        return find(run.id()).orElseThrow();
    }

    /** A parent that failed with its subchain waits for it again. */
    private void resume(Entry parent, long subchain, String by) {
        parent.run().steps(status -> status.hasFailed() && !parent.run().isCancelled()).stream()
                .filter(step ->
                        Long.valueOf(subchain).equals(parent.run().state(step).subchain()))
                .findFirst()
                .ifPresent(step -> intervene(parent, Intervention.REPAIR, step.name(), by));
    }

    private void apply(Entry entry, Intervention how, @Nullable String step, String by) {
        Chain stored = entry.run().chain();
        new Interventions(
                        entry.run(),
                        design.chains().stream()
                                .filter(chain -> chain.name().equals(stored.name()))
                                .findFirst()
                                .orElse(stored),
                        by)
                .apply(how, step);
        if (how == Intervention.CANCEL) {
            setStatus(entry, ChainRun.Status.RED);
        } else if (entry.status().hasEnded()) {
            setStatus(entry, ChainRun.Status.QUEUED);
        }
    }

    private static boolean isUntouched(Run run) {
        return run.chain().steps().stream()
                .map(run::state)
                .allMatch(state ->
                        state.status() == StepStatus.PLANNED && state.tries().attempts() == 0);
    }

    private Entry create(Chain chain, boolean serial, String by, @Nullable Long parent) {
        Run.Stored stored = Run.Stored.fresh(chain, serial);
        long id = tx.sql("""
                        INSERT INTO chain_run (chain, status, started_by, parent, started_at, state)
                        VALUES (?, 'QUEUED', ?, ?::bigint, ?, ?) RETURNING id
                        """)
                .params(chain.name(), by)
                .param(parent)
                .params(Sql.timestamp(now), Json.of(stored))
                .query(Long.class)
                .single();
        Entry entry = new Entry(new Run(id, stored, now), ChainRun.Status.QUEUED, by, parent, now, null);
        entry.run().note(null, "Started by %s%s.".formatted(by, serial ? ", one step at a time" : ""));
        byId.put(id, entry);
        return entry;
    }

    /** Nothing changes without a line in the log. */
    private void store(Entry entry) {
        Run run = entry.run();
        if (run.events().isEmpty()) {
            return;
        }
        tx.sql("UPDATE chain_run SET status = ?, state = ?, ended_at = ?::timestamptz WHERE id = ?")
                .params(entry.status().name(), Json.of(run.stored()))
                .param(entry.endedAt() == null ? null : Sql.timestamp(entry.endedAt()))
                .param(run.id())
                .update();
        for (Run.Event event : run.events()) {
            table.write(run.id(), event.step(), event.text());
            if (event.alarms()) {
                Webhooks.enqueue(tx, run, event, now);
            }
        }
    }
}
