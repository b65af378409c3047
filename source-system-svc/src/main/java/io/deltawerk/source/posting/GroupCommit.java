package io.deltawerk.source.posting;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.source.SourceDatabase;
import io.deltawerk.source.document.Posting;
import io.deltawerk.source.outbox.Relay;
import io.deltawerk.source.statistics.V2Update;
import io.deltawerk.source.tables.InstalledApplication;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;

/** A thread that commits all postings that wait for it together. A run gives it whole lanes. */
final class GroupCommit implements AutoCloseable {
    private static final int MAX_POSTINGS = 1_000;
    private static final int MAX_WEIGHT = 60_000;

    /** How long the relay and V2 may wait for more work when no caller waits for them. */
    private static final Duration FOLLOW_UP_DELAY = Duration.ofMillis(100);

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(5);

    private final SourceDatabase database;
    private final InstalledApplication application;
    private final Relay relay;
    private final V2Update v2;
    private final Clock clock;
    private final BlockingQueue<Submission> waiting = new LinkedBlockingQueue<>();
    private final Thread thread;
    private final Counter postings;
    private final Timer commits;
    private volatile boolean closed;

    GroupCommit(
            SourceDatabase database,
            InstalledApplication application,
            Relay relay,
            V2Update v2,
            Clock clock,
            MeterRegistry meters) {
        this.database = database;
        this.application = application;
        this.relay = relay;
        this.v2 = v2;
        this.clock = clock;
        postings = meters.counter("deltawerk.postings", "application", application.id());
        commits = meters.timer("deltawerk.v1.commits", "application", application.id());
        thread = new Thread(this::loop, "v1-" + application.id());
        thread.setDaemon(true);
    }

    GroupCommit start() {
        thread.start();
        return this;
    }

    /** Callers bound how much they have waiting. */
    CompletableFuture<Outcome> submit(Posting posting, AtomicBoolean runFailed) {
        Submission entry = new Submission(posting, runFailed, new CompletableFuture<>());
        waiting.add(entry);
        if (closed) {
            refuseWaiting();
        }
        return entry.outcome();
    }

    private void loop() {
        try {
            while (!closed) {
                List<Submission> group = new ArrayList<>();
                int weight = 0;
                for (Submission next = waiting.take(); next != null; ) {
                    group.add(next);
                    weight += next.posting().weight();
                    next = group.size() < MAX_POSTINGS && weight < MAX_WEIGHT ? waiting.poll() : null;
                }
                commit(group);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private V1Update.Result update(List<Submission> group) {
        try {
            return database.inTransaction(tx -> new V1Update(tx, application, v2, group, clock.instant()).run());
        } catch (V1Update.NeedsNewEpoch e) {
            application.epochs().open();
            return update(group);
        }
    }

    private void commit(List<Submission> group) {
        try {
            V1Update.Result result = requireNonNull(commits.record(() -> update(group)));
            application.epochs().noteCommitted(result.lanes());
            List<Outcome> outcomes = result.outcomes();
            postings.increment((double)
                    outcomes.stream().filter(Outcome.Posted.class::isInstance).count());
            boolean direct =
                    outcomes.stream().anyMatch(outcome -> outcome instanceof Outcome.Posted posted && posted.direct());
            followUp(direct ? Duration.ZERO : FOLLOW_UP_DELAY);
            for (int i = 0; i < group.size(); i++) {
                group.get(i).finish(outcomes.get(i));
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // If the commit's outcome is unknown, there may be work for them.
            followUp(FOLLOW_UP_DELAY);
            if (Sql.isCausedByData(e) && group.size() > 1) {
                commit(group.subList(0, group.size() / 2));
                commit(group.subList(group.size() / 2, group.size()));
            } else {
                group.forEach(each -> each.finish(new Outcome.Failed(explain(each.posting(), e))));
            }
        }
    }

    private void followUp(Duration relayDelay) {
        relay.wakeWithin(relayDelay);
        v2.worker().wakeWithin(FOLLOW_UP_DELAY);
    }

    private static RuntimeException explain(Posting posting, Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        boolean byData = Sql.isCausedByData(failure);
        return new Refusal(
                byData ? Refusal.Reason.CONFLICT : Refusal.Reason.UNAVAILABLE,
                "Cannot post document %s: %s. %s"
                        .formatted(
                                posting.document(),
                                Problems.cause(failure),
                                byData ? "Change the posting, or what refused it." : "It was not posted; try again."),
                failure);
    }

    private void refuseWaiting() {
        for (Submission left = waiting.poll(); left != null; left = waiting.poll()) {
            left.finish(new Outcome.Failed(new Refusal(
                    Refusal.Reason.UNAVAILABLE,
                    "Cannot post: the source system is stopping. Start it, and post again.")));
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(STOP_PATIENCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        refuseWaiting();
    }
}
