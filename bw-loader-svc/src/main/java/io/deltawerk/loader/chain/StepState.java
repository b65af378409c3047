package io.deltawerk.loader.chain;

import io.deltawerk.client.chain.StepStatus;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step of one run, as it is stored.
 *
 * @param dueAt when its time is up; for a planned step, when it may be tried again
 * @param claim who works on it
 * @param subchain the run that it has started
 */
public record StepState(
        StepStatus status,
        Tries tries,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Instant dueAt,
        @Nullable Claim claim,
        @Nullable Long subchain,
        Result result) {
    static final StepState PLANNED =
            new StepState(StepStatus.PLANNED, new Tries(0, 0, 0), null, null, null, null, null, Result.NONE);

    /** Failures and interruptions count from the last time that a user asked for the step. */
    public record Tries(int attempts, int failures, int interruptions) {}

    /** {@code ticket} tells the attempt from all others, so that a late result changes nothing. */
    public record Claim(long loader, long ticket) {}

    StepState begun(Instant now, @Nullable Duration timeout, @Nullable Claim by, @Nullable Long run, String message) {
        return new StepState(
                by == null ? StepStatus.WAITING : StepStatus.RUNNING,
                new Tries(tries.attempts + 1, tries.failures, tries.interruptions),
                now,
                null,
                timeout == null ? null : now.plus(timeout),
                by,
                run,
                Result.success(0, message));
    }

    StepState ended(StepStatus outcome, Instant now, Result with) {
        return new StepState(outcome, tries, startedAt, now, null, null, subchain, with);
    }

    StepState postponed(Instant until, Result after) {
        boolean failed = after.kind() != Result.Kind.INTERRUPTION;
        return new StepState(
                StepStatus.PLANNED,
                new Tries(tries.attempts, tries.failures + (failed ? 1 : 0), tries.interruptions + (failed ? 0 : 1)),
                startedAt,
                null,
                until,
                null,
                subchain,
                after);
    }

    StepState plannedAgain(boolean keepsSubchain) {
        return new StepState(
                StepStatus.PLANNED,
                new Tries(tries.attempts, 0, 0),
                null,
                null,
                null,
                null,
                keepsSubchain ? subchain : null,
                Result.NONE);
    }
}
