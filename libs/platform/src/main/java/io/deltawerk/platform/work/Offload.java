package io.deltawerk.platform.work;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Hands items to a step on another thread, in order and in batches, so that the caller's step runs beside it. */
public final class Offload<T> implements AutoCloseable {
    private static final int WEIGHT_PER_BATCH = 50_000;

    private final Batcher<T> batches;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    public Offload(ToLongFunction<T> weight, Consumer<T> step) {
        batches = new Batcher<>(WEIGHT_PER_BATCH, item -> 1 + weight.applyAsLong(item), batch -> {
            Futures.join(running);
            running = CompletableFuture.runAsync(() -> batch.forEach(step), EachLane.THREADS);
        });
    }

    /** Throws if the step has failed on an earlier item. */
    public void add(T item) {
        batches.add(item);
    }

    /** Returns when the step has taken all items, and throws if it has failed. */
    public void finish() {
        batches.flush();
        Futures.join(running);
    }

    /** Waits for the batch under way, so that the step's resources can be closed. */
    @Override
    public void close() {
        running.exceptionally(failure -> null).join();
    }
}
