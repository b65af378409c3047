package io.deltawerk.loader.chain;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.chain.ChainStep;
import io.deltawerk.schemas.catalog.Catalog;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A process chain as the model defines it.
 *
 * @param parallel how many steps may work at a time
 * @param handledErrorsSucceed whether a red step with a successor on error leaves the run green
 * @param webhook may name variables as ${NAME}
 * @param steps each comes after those that it follows
 */
public record Chain(
        String name,
        String group,
        String description,
        Start start,
        int parallel,
        boolean handledErrorsSucceed,
        @Nullable String webhook,
        List<Step> steps) {
    /** {@code paused} holds until someone pauses or resumes the chain. */
    public record Start(@Nullable String cron, ZoneId zone, List<String> events, boolean paused) {
        /** It must have a schedule. */
        public Instant next(Instant after) {
            return new Cron(requireNonNull(cron), zone).next(after);
        }
    }

    /** {@code timeout} bounds each attempt. A subchain needs none, as its own steps have theirs. */
    public record Step(
            String name,
            Action action,
            ChainStep.Join join,
            List<ChainStep.Link> after,
            int retries,
            Duration retryAfter,
            @Nullable Duration timeout) {
        public ChainStep describe() {
            return new ChainStep(name, action.key(), action.detail(), join, after);
        }
    }

    public Step step(String stepName) {
        return Catalog.named("step", stepName, steps, Step::name);
    }

    /** All that a path from the step leads to. */
    List<Step> followers(Step first) {
        Set<String> reached = new HashSet<>(Set.of(first.name()));
        List<Step> followers = new ArrayList<>();
        for (Step step : steps) {
            if (step.after().stream().anyMatch(link -> reached.contains(link.step()))) {
                reached.add(step.name());
                followers.add(step);
            }
        }
        return followers;
    }

    /** The steps that, if they run, make an error of this one count as success. */
    List<Step> handlersOf(Step step) {
        ChainStep.Link onError = new ChainStep.Link(step.name(), ChainStep.Link.ERROR);
        return steps.stream()
                .filter(each -> handledErrorsSucceed && each.after().contains(onError))
                .toList();
    }
}
