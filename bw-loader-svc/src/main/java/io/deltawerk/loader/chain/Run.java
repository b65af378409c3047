package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.schemas.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run of a chain at one moment, and the rules that move its steps:
 *
 * <ul>
 *   <li>planned to running or waiting, when its links lead to it and there is room;
 *   <li>from there to green; to planned, for a retry or after an interruption; or to red;
 *   <li>to unknown in place of planned or red, for a system command whose end nobody saw;
 *   <li>whatever {@link Interventions} allow.
 * </ul>
 */
public final class Run {
    private static final int MOST_INTERRUPTIONS = 6;
    private static final Duration PAUSE_PER_INTERRUPTION = Duration.ofSeconds(5);

    /** All that the rules need. A run keeps the chain with which it began. */
    public record Stored(Chain chain, boolean serial, boolean cancelled, Map<String, StepState> states) {
        public static Stored fresh(Chain chain, boolean serial) {
            return new Stored(chain, serial, false, Map.of());
        }
    }

    /** A line for the log. {@code alarms} is whether it tells of a failure that nothing is going to mend. */
    public record Event(@Nullable String step, String text, boolean alarms) {}

    private final long id;
    private final boolean serial;
    private final Instant now;
    private final Map<String, StepState> states = new HashMap<>();
    private final List<Event> events = new ArrayList<>();
    private Chain chain;
    private boolean cancelled;

    public Run(long id, Stored stored, Instant now) {
        this.id = id;
        this.now = now;
        serial = stored.serial();
        cancelled = stored.cancelled();
        chain = stored.chain();
        states.putAll(stored.states());
        follow(chain);
    }

    public long id() {
        return id;
    }

    public Chain chain() {
        return chain;
    }

    public boolean isSerial() {
        return serial;
    }

    public Stored stored() {
        return new Stored(chain, serial, cancelled, new TreeMap<>(states));
    }

    /** What has happened since it was read. */
    public List<Event> events() {
        return events;
    }

    public StepState state(Chain.Step step) {
        return requireNonNull(states.get(step.name()));
    }

    public List<Chain.Step> steps(Predicate<StepStatus> wanted) {
        return chain.steps().stream()
                .filter(step -> wanted.test(state(step).status()))
                .toList();
    }

    /** The next step that may begin now, of those that the caller can take on. */
    public Optional<Chain.Step> next(Predicate<Chain.Step> possible) {
        long working = steps(StepStatus::isUnderWay).stream()
                .filter(step -> serial || !step.action().idles())
                .count();
        boolean hasRoom = working < (serial ? 1 : chain.parallel());
        return reachedAndPlanned().stream()
                .filter(step -> state(step).dueAt() == null || isDue(step))
                .filter(step -> hasRoom || (!serial && step.action().idles()))
                .filter(possible)
                .findFirst();
    }

    public boolean isDue(Chain.Step step) {
        Instant dueAt = state(step).dueAt();
        return dueAt != null && !dueAt.isAfter(now);
    }

    public void claim(Chain.Step step, StepState.Claim claim) {
        states.put(step.name(), state(step).begun(now, step.timeout(), claim, null, ""));
        note(step, "Started: %s %s".formatted(step.action().key(), step.action().detail()));
    }

    public void await(Chain.Step step, @Nullable Long subchain, String message) {
        states.put(step.name(), state(step).begun(now, step.timeout(), null, subchain, message));
        note(step, message);
    }

    /** For a step that is done within the transaction that stores it. */
    public void doAtOnce(Chain.Step step, Supplier<Result> work) {
        states.put(step.name(), state(step).begun(now, null, null, null, ""));
        try {
            end(step, work.get());
        } catch (Refusal e) {
            end(step, Result.of(Result.Kind.FAILURE, e.getMessage()));
        }
    }

    public Result decide(Action.Decide decision) {
        String branch = Decision.branch(decision, now.atZone(chain.start().zone()), states);
        return new Result(Result.Kind.SUCCESS, "Takes the branch %s.".formatted(branch), 0, branch);
    }

    public void end(Chain.Step step, Result result) {
        StepState.Tries tries = state(step).tries();
        Result.Kind kind = result.kind();
        if (kind == Result.Kind.SUCCESS) {
            settle(step, StepStatus.GREEN, result);
        } else if (kind == Result.Kind.UNKNOWN) {
            settle(step, StepStatus.UNKNOWN, result);
        } else if (kind != Result.Kind.FAILURE && step.action() instanceof Action.SystemCommand) {
            settle(
                    step,
                    StepStatus.UNKNOWN,
                    Result.of(
                            kind,
                            ("%s The command may have done its work, or may still be at it. If it has, run 'deltawerk chain green %d %s'. "
                                            + "Else run: deltawerk chain repair %2$d %3$s")
                                    .formatted(result.message(), id, step.name())));
        } else if (kind == Result.Kind.INTERRUPTION && tries.interruptions() < MOST_INTERRUPTIONS) {
            postpone(
                    step,
                    PAUSE_PER_INTERRUPTION.multipliedBy((long) tries.interruptions() * tries.interruptions()),
                    result);
        } else if (kind != Result.Kind.CANCELLED && !cancelled && tries.failures() < step.retries()) {
            postpone(step, step.retryAfter(), Result.of(Result.Kind.FAILURE, result.message()));
        } else {
            settle(step, StepStatus.RED, result);
        }
    }

    /** Yellow for as long as anything can go on by itself. */
    public ChainRun.Status verdict() {
        if (!steps(StepStatus::isUnderWay).isEmpty() || !reachedAndPlanned().isEmpty()) {
            return ChainRun.Status.YELLOW;
        }
        return cancelled || !failures().isEmpty() ? ChainRun.Status.RED : ChainRun.Status.GREEN;
    }

    /** At its end, it is known which errors were not handled after all. */
    public void alarmForUnhandled() {
        failures().stream()
                .filter(step -> state(step).status() == StepStatus.RED
                        && !chain.handlersOf(step).isEmpty())
                .forEach(step -> events.add(new Event(
                        step.name(),
                        "No step has handled its error: " + state(step).result().message(),
                        true)));
    }

    /** The steps that keep it from ending green. */
    public List<Chain.Step> failures() {
        Paths paths = new Paths(chain, states);
        return steps(StepStatus::hasFailed).stream()
                .filter(step -> state(step).status() == StepStatus.UNKNOWN
                        || (!paths.bypass(step)
                                && chain.handlersOf(step).stream().allMatch(paths::bypass)))
                .toList();
    }

    /** What it comes to for the step that has it as a subchain, if it has ended red. */
    public Result asFailure() {
        Optional<Chain.Step> unknown =
                steps(StepStatus.UNKNOWN::equals).stream().findFirst();
        return Result.of(
                unknown.isPresent() ? Result.Kind.UNKNOWN : cancelled ? Result.Kind.CANCELLED : Result.Kind.FAILURE,
                unknown.map(this::trouble).orElseGet(this::trouble));
    }

    /** Why it is not green, in a sentence. */
    public String trouble() {
        return failures().stream()
                .findFirst()
                .map(this::trouble)
                .orElse("Run %d of %s was cancelled.".formatted(id, chain.name()));
    }

    public List<ChainRun.Step> describe() {
        Paths paths = new Paths(chain, states);
        return chain.steps().stream()
                .map(step -> {
                    StepState state = state(step);
                    StepStatus status = state.status() == StepStatus.PLANNED && paths.bypass(step)
                            ? StepStatus.UNREACHED
                            : state.status();
                    return new ChainRun.Step(
                            step.describe(),
                            status,
                            state.tries().attempts(),
                            state.startedAt(),
                            state.endedAt(),
                            state.result().message(),
                            state.subchain());
                })
                .toList();
    }

    public void note(Chain.@Nullable Step step, String text) {
        events.add(new Event(step == null ? null : step.name(), text, false));
    }

    void settle(Chain.Step step, StepStatus status, Result result) {
        states.put(step.name(), state(step).ended(status, now, result));
        boolean alarms = !cancelled
                && (status == StepStatus.UNKNOWN
                        || (status == StepStatus.RED && chain.handlersOf(step).isEmpty()));
        events.add(new Event(
                step.name(), "%s: %s".formatted(StringUtils.capitalize(status.code()), result.message()), alarms));
    }

    void planAgain(Chain.Step step, boolean keepsSubchain) {
        states.put(step.name(), state(step).plannedAgain(keepsSubchain));
    }

    public boolean isCancelled() {
        return cancelled;
    }

    void setCancelled(boolean is) {
        cancelled = is;
    }

    /** Takes another definition of its chain. */
    void follow(Chain newer) {
        chain = newer;
        states.keySet().retainAll(newer.steps().stream().map(Chain.Step::name).toList());
        newer.steps().forEach(step -> states.putIfAbsent(step.name(), StepState.PLANNED));
    }

    private String trouble(Chain.Step step) {
        return "Run %d of %s failed at %s: %s"
                .formatted(id, chain.name(), step.name(), state(step).result().message());
    }

    private void postpone(Chain.Step step, Duration pause, Result result) {
        Instant until = now.plus(pause);
        String message = "%s It is tried again%s."
                .formatted(result.message(), pause.isZero() ? "" : " at " + until.truncatedTo(ChronoUnit.SECONDS));
        states.put(step.name(), state(step).postponed(until, Result.of(result.kind(), message)));
        note(step, message);
    }

    private List<Chain.Step> reachedAndPlanned() {
        Paths paths = new Paths(chain, states);
        return steps(status -> status == StepStatus.PLANNED && !cancelled).stream()
                .filter(paths::leadTo)
                .toList();
    }
}
