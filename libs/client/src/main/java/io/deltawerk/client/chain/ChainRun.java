package io.deltawerk.client.chain;

import io.deltawerk.client.http.Coded;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a process chain.
 *
 * @param startedBy the schedule, an event, a parent chain, or the name that a caller gave
 * @param parent the run that has it as a subchain
 */
public record ChainRun(
        long id,
        String chain,
        Status status,
        String startedBy,
        @Nullable Long parent,
        Instant startedAt,
        @Nullable Instant endedAt,
        List<Step> steps) {
    public enum Status implements Coded {
        /** It waits for another run of its chain. */
        QUEUED,
        YELLOW,
        GREEN,
        RED;

        public boolean hasEnded() {
            return this == GREEN || this == RED;
        }
    }

    /**
     * How far a step has come.
     *
     * @param subchain the run that it has started
     */
    public record Step(
            ChainStep step,
            StepStatus status,
            int attempts,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt,
            String message,
            @Nullable Long subchain) {}
}
