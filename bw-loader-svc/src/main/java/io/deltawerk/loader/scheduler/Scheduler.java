package io.deltawerk.loader.scheduler;

import io.deltawerk.client.Station;
import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.http.Problem;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Interventions;
import io.deltawerk.loader.chain.Result;
import io.deltawerk.loader.chain.Run;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Model;
import io.deltawerk.platform.sql.SignOfLife;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.testing.MovableClock;
import io.deltawerk.platform.testing.TestMode;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.platform.work.Worker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Runs the process chains. It keeps nothing of its own but the steps that it works on, so any loader can go on with a
 * run, and several can at once.
 */
@Component
@Order(TestMode.Resettable.CHAINS)
public final class Scheduler implements TestMode.Resettable {
    /** For files, time limits, and steps whose loader has died. */
    private static final Duration LOOKS_WHILE_BUSY = Duration.ofMillis(500);
    /** For what another loader has left behind, and for webhooks. */
    private static final Duration LOOKS_WHILE_IDLE = Duration.ofSeconds(10);

    private record Moves(List<Attempts.Order> claimed, Set<Long> running, Instant nextLook) {}

    private final WarehouseDatabase database;
    private final Model model;
    private final Clock clock;
    private final Works works;
    private final SystemCommands commands;
    private final Webhooks webhooks;
    private final Attempts attempts;
    private final Worker worker = new Worker("process chains", this::pass);
    private @Nullable List<Chain> followed;

    Scheduler(WarehouseDatabase database, Model model, Clock clock, Works works, SystemCommands commands) {
        this.database = database;
        this.model = model;
        this.clock = clock;
        this.works = works;
        this.commands = commands;
        webhooks = new Webhooks(database, clock);
        attempts = new Attempts(new SignOfLife(database), this::attempt, this::wake);
        model.watch(this::wake);
    }

    /** For each chain whose run needs someone. */
    public List<Station> stations(Transaction tx) {
        RunTable table = new RunTable(tx, clock.instant());
        List<Station> stations = new ArrayList<>();
        if (worker.problem() != null) {
            stations.add(
                    Station.notice(Station.Kind.CHAIN, "all", "Chains are stuck, and keep trying: " + worker.problem())
                            .failing(true));
        }
        for (Chain chain : model.design().chains()) {
            table.current(chain.name()).ifPresent(entry -> {
                Run run = entry.run();
                if (entry.status() == ChainRun.Status.RED || !run.failures().isEmpty()) {
                    String remedy = Interventions.canRepair(run)
                            ? " When the cause is mended, run: deltawerk chain repair " + run.id()
                            : "";
                    stations.add(Station.notice(
                                    Station.Kind.CHAIN,
                                    chain.name(),
                                    run.trouble().replace('\n', ' ') + remedy)
                            .failing(true));
                }
                run.steps(StepStatus.WAITING::equals).stream()
                        .filter(step -> step.action() instanceof Action.Approval)
                        .forEach(step -> stations.add(Station.notice(
                                Station.Kind.CHAIN,
                                chain.name(),
                                run.state(step).result().message())));
            });
        }
        return stations;
    }

    @Override
    public void clear() {
        database.run(tx -> tx.execute("""
                LOCK chain_run IN EXCLUSIVE MODE; DELETE FROM chain_run; DELETE FROM chain_schedule;
                ALTER TABLE chain_run ALTER id RESTART
                """));
        Futures.join(worker.passNow());
    }

    /** The runs go on from what the work leaves. */
    <T> T change(BiFunction<Transaction, Runs, T> work) {
        T result = inTurn(tx -> Runs.change(tx, model.design(), clock, runs -> work.apply(tx, runs)));
        wake();
        return result;
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        worker.start();
    }

    @EventListener(MovableClock.Moved.class)
    void followClock() {
        database.run(tx -> Timetable.forgetAfterNext(tx, model.design().chains(), clock.instant()));
        Futures.join(worker.passNow());
    }

    /** Before the services stop, so that the failures which that causes are not stored as the steps' own. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        worker.close();
        attempts.close();
    }

    /** Those who wait for the lock on the runs must not use up the connections that its holder needs. */
    private synchronized <T> T inTurn(Function<Transaction, T> work) {
        return database.inTransaction(work);
    }

    private void wake() {
        worker.wakeWithin(Duration.ZERO);
    }

    private void pass() {
        Design design = model.design();
        List<Webhooks.Call> calls = new ArrayList<>();
        Moves moves = inTurn(tx -> {
            Moves made = Runs.change(tx, design, clock, runs -> move(tx, design, runs));
            calls.addAll(webhooks.takeDue(tx));
            return made;
        });
        followed = design.chains();
        attempts.follow(moves.claimed(), moves.running());
        calls.forEach(webhooks::send);
        worker.wakeWithin(Duration.between(clock.instant(), moves.nextLook()));
    }

    private Moves move(Transaction tx, Design design, Runs runs) {
        Timetable timetable = new Timetable(tx);
        boolean isNewModel = !design.chains().equals(followed);
        if (isNewModel) {
            timetable.keepOnly(design.chains());
        }
        for (Chain chain : design.chains()) {
            if (timetable.advance(chain, runs.now(), isNewModel)) {
                runs.start(chain, false, "the schedule", null);
            }
        }
        Pass pass = new Pass(tx, runs, attempts);
        List<Attempts.Order> claimed = pass.run();
        boolean isIdle = runs.having(ChainRun.Status.YELLOW).isEmpty()
                && runs.having(ChainRun.Status.QUEUED).isEmpty();
        Instant nextLook = design.chains().stream()
                .map(timetable::dueAt)
                .filter(due -> due != null && due.isAfter(runs.now()))
                .reduce(
                        runs.now().plus(isIdle ? LOOKS_WHILE_IDLE : LOOKS_WHILE_BUSY),
                        (one, other) -> one.isBefore(other) ? one : other);
        return new Moves(claimed, pass.tickets(), nextLook);
    }

    private Attempts.Ending attempt(Attempts.Order order) {
        Action action = order.step().action();
        try {
            if (action instanceof Action.SystemCommand command) {
                return commands.run(command, order);
            }
            return new Attempts.Ending(
                    action instanceof Action.Work work
                            ? works.run(work, () -> attempts.isWanted(order))
                            : works.run((Action.FileWork) action),
                    "");
        } catch (RuntimeException e) {
            Problem problem = Problems.of(e);
            return new Attempts.Ending(
                    Result.of(
                            ApiException.mayPass(problem.code()) ? Result.Kind.INTERRUPTION : Result.Kind.FAILURE,
                            problem.message()),
                    "");
        }
    }
}
