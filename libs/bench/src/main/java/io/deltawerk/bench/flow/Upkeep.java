package io.deltawerk.bench.flow;

import io.deltawerk.bench.driver.Posted;
import io.deltawerk.bench.workload.Step;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.NewField;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;

/** Times the commands that SAP would lock users out for, and the postings that go on meanwhile. */
public final class Upkeep {
    private static final NewField FIELD = NewField.computed("ZPLACE", "if(LGORT == '', VSTEL, LGORT)");

    private final Deltawerk api;
    private final Flow flow;
    private final int clients;
    private final double rate;

    /** {@code postings} are those that were due while the command ran. None has failed. */
    public record Measured(Duration took, Posted postings) {}

    Upkeep(Deltawerk api, Flow flow, int clients, double rate) {
        this.api = api;
        this.flow = flow;
        this.clients = clients;
        this.rate = rate;
    }

    /** Postings alone, to compare with. */
    public Measured nothing(Duration time) {
        return during(() -> LockSupport.parkNanos(time.toNanos()));
    }

    public Measured init() {
        return during(flow::init);
    }

    /** With the check of its formula against all documents, and without the backfill. */
    public Measured addField() {
        return during(() -> api.warehouse().addField(flow.setup().dataSource(), FIELD));
    }

    /** After {@link #addField}, this is the backfill, and changes every row of the DSO. */
    public Measured repair() {
        return during(() -> api.warehouse().load(flow.setup().dataSource(), RequestKind.REPAIR));
    }

    /** Throws unless the DSO and the cube equal the source. */
    public Measured reconcile() {
        return during(flow::reconcile);
    }

    private Measured during(Runnable command) {
        CompletableFuture<Duration> took = CompletableFuture.supplyAsync(
                () -> Timed.of(() -> {
                            command.run();
                            return true;
                        })
                        .took(),
                task -> new Thread(task, "upkeep").start());
        Iterator<Step> steps = new Iterator<>() {
            private boolean begun;

            @Override
            public boolean hasNext() {
                return !begun || !took.isDone();
            }

            @Override
            public Step next() {
                begun = true;
                return flow.workload().next();
            }
        };
        Posted posted = flow.postSingles(steps, clients, rate);
        try {
            return new Measured(took.join(), posted);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
