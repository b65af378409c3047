package io.deltawerk.client.chain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process chain.
 *
 * @param paused whether its schedule and its events start nothing
 * @param dueAt its next start by the schedule
 * @param run the one under way, or else the newest
 */
public record ChainState(
        String name,
        String group,
        String description,
        @Nullable String cron,
        String zone,
        List<String> events,
        boolean paused,
        @Nullable Instant dueAt,
        List<ChainStep> steps,
        @Nullable ChainRun run) {}
