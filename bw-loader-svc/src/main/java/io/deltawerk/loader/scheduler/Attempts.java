package io.deltawerk.loader.scheduler;

import com.google.common.util.concurrent.Uninterruptibles;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Result;
import io.deltawerk.loader.chain.StepState;
import io.deltawerk.platform.sql.SignOfLife;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Problems;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps that this loader works on. A result stays here until a pass has stored it. */
final class Attempts implements AutoCloseable {
    /** Each load takes several of the database's connections. */
    private static final int MOST_IN_THE_WAREHOUSE = 4;

    record Order(long run, String chain, Chain.Step step, long ticket) {}

    /** {@code output} is for the log. */
    record Ending(Result result, String output) {}

    private record Attempt(Order order, Thread thread, AtomicReference<Ending> ending) {}

    private final SignOfLife life;
    private final Function<Order, Ending> work;
    private final Runnable whenEnded;
    private final Map<Long, Attempt> byTicket = new ConcurrentHashMap<>();

    Attempts(SignOfLife life, Function<Order, Ending> work, Runnable whenEnded) {
        this.life = life;
        this.work = work;
        this.whenEnded = whenEnded;
    }

    static boolean needsPlace(Chain.Step step) {
        return step.action() instanceof Action.Work || step.action() instanceof Action.FileWork;
    }

    boolean hasPlaceBeside(List<Order> claimed, Set<Long> running) {
        return Stream.concat(claimed.stream(), byTicket.values().stream().map(Attempt::order))
                        .filter(order -> needsPlace(order.step()) && running.contains(order.ticket()))
                        .count()
                < MOST_IN_THE_WAREHOUSE;
    }

    boolean isWanted(Order order) {
        return byTicket.containsKey(order.ticket());
    }

    StepState.Claim claim() {
        life.show();
        return new StepState.Claim(life.id(), ThreadLocalRandom.current().nextLong());
    }

    /** Empty while someone works on it. */
    Optional<Result> resultOf(Transaction tx, StepState.Claim claim, Consumer<String> output) {
        Attempt own = byTicket.get(claim.ticket());
        if (own != null) {
            Optional<Ending> ending = Optional.ofNullable(own.ending().get());
            ending.map(Ending::output).filter(text -> !text.isBlank()).ifPresent(output);
            return ending.map(Ending::result);
        }
        return claim.loader() != life.id() && SignOfLife.isShown(tx, claim.loader())
                ? Optional.empty()
                : Optional.of(Result.of(Result.Kind.INTERRUPTION, "The loader stopped while it ran."));
    }

    /** Follows a pass that has committed: begins what it claimed, and lets go of what no longer runs. */
    void follow(List<Order> claimed, Set<Long> running) {
        List.copyOf(byTicket.keySet()).stream()
                .filter(ticket -> !running.contains(ticket))
                .forEach(this::release);
        claimed.stream().filter(order -> running.contains(order.ticket())).forEach(this::begin);
        if (byTicket.isEmpty()) {
            life.close();
        } else {
            life.show();
        }
    }

    @Override
    public void close() {
        follow(List.of(), Set.of());
    }

    private void begin(Order order) {
        AtomicReference<Ending> ending = new AtomicReference<>();
        Thread thread = new Thread(
                () -> {
                    ending.set(work.apply(order));
                    whenEnded.run();
                },
                "step %s of run %d".formatted(order.step().name(), order.run()));
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, cause) -> {
            ending.set(
                    new Ending(Result.of(Result.Kind.FAILURE, Problems.of(cause).message()), ""));
            whenEnded.run();
        });
        byTicket.put(order.ticket(), new Attempt(order, thread, ending));
        thread.start();
    }

    /** A command is ended. Work in the warehouse is not: each of its requests commits whole or fails by itself. */
    private void release(long ticket) {
        Attempt attempt = byTicket.remove(ticket);
        if (attempt != null && attempt.order().step().action() instanceof Action.SystemCommand) {
            attempt.thread().interrupt();
            Uninterruptibles.joinUninterruptibly(attempt.thread(), Duration.ofSeconds(1));
        }
    }
}
