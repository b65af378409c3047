package io.deltawerk.loader.chain;

import static java.util.stream.Collectors.joining;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.Intervention;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.schemas.Refusal;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What users can do to a run. */
public final class Interventions {
    private final Run run;
    private final Chain present;
    private final String by;

    /** {@code present} is its chain as the model has it now. */
    public Interventions(Run run, Chain present, String by) {
        this.present = present;
        this.run = run;
        this.by = by;
    }

    public void apply(Intervention how, @Nullable String stepName) {
        switch (how) {
            case REPAIR -> repair(stepName);
            case REPEAT -> {
                followModel();
                again(
                        List.of(named(how, stepName, status -> !status.isUnderWay() && status != StepStatus.PLANNED)),
                        true);
            }
            case SKIP ->
                pass(
                        named(how, stepName, status -> status == StepStatus.PLANNED || canBeSettled(status)),
                        StepStatus.SKIPPED,
                        "Skipped");
            case GREEN -> pass(named(how, stepName, Interventions::canBeSettled), StepStatus.GREEN, "Set to green");
            case APPROVE -> pass(approval(how, stepName), StepStatus.GREEN, "Approved");
            case REJECT ->
                run.settle(
                        approval(how, stepName),
                        StepStatus.RED,
                        Result.of(Result.Kind.FAILURE, "Rejected by %s.".formatted(by)));
            case CANCEL -> cancel();
        }
    }

    /** Whether a repair that names no step would do anything. */
    public static boolean canRepair(Run run) {
        return run.isCancelled() || !run.steps(StepStatus.RED::equals).isEmpty();
    }

    private void repair(@Nullable String stepName) {
        if (stepName != null) {
            followModel();
            again(List.of(named(Intervention.REPAIR, stepName, StepStatus::hasFailed)), false);
        } else if (canRepair(run)) {
            followModel();
            again(run.steps(StepStatus.RED::equals), false);
        } else {
            throw Refusal.conflict(
                    run.failures().isEmpty()
                            ? "Cannot repair run %d: no step of it is red. See: deltawerk chain show %<d"
                                    .formatted(run.id())
                            : "Cannot repair without a step's name. " + run.trouble());
        }
    }

    /** A mended step runs as mended. But a command that has run must not come back under another name. */
    private void followModel() {
        if (present.equals(run.chain())) {
            return;
        }
        Set<String> names = present.steps().stream().map(Chain.Step::name).collect(Collectors.toSet());
        boolean fits = present.steps().containsAll(run.steps(StepStatus::isUnderWay))
                && run.steps(status -> status == StepStatus.GREEN || status == StepStatus.UNKNOWN).stream()
                        .allMatch(step -> step.action().isInternal() || names.contains(step.name()));
        if (fits) {
            run.follow(present);
        }
        run.note(
                null,
                fits
                        ? "Goes on with the chain as the model has it now."
                        : "Goes on with the chain as it was: the model has changed or dropped a step that has begun.");
    }

    /** A repair leaves alone what later steps have done outside the warehouse. Neither touches an unknown outcome. */
    private void again(List<Chain.Step> steps, boolean isRepeat) {
        List<Chain.Step> followers = steps.stream()
                .flatMap(step -> run.chain().followers(step).stream())
                .distinct()
                .toList();
        for (Chain.Step follower : followers) {
            StepStatus status = run.state(follower).status();
            if (status == StepStatus.RUNNING
                    || (status == StepStatus.WAITING && !follower.action().idles())) {
                throw Refusal.conflict(
                        "Cannot go back in run %d while the later step %s works. Wait, or run: deltawerk chain cancel %1$d"
                                .formatted(run.id(), follower.name()));
            }
            boolean stays = status == StepStatus.UNKNOWN
                    || status == StepStatus.SKIPPED
                    || (status == StepStatus.GREEN
                            && !isRepeat
                            && !follower.action().isInternal());
            if (!stays) {
                run.planAgain(follower, !isRepeat);
            }
        }
        run.setCancelled(false);
        for (Chain.Step step : steps) {
            run.planAgain(step, !isRepeat);
            run.note(step, "%s by %s.".formatted(isRepeat ? "Repeat asked for" : "Repair asked for", by));
        }
    }

    private void pass(Chain.Step step, StepStatus status, String what) {
        if (step.action() instanceof Action.Decide) {
            throw Refusal.conflict(
                    "Cannot pass over %s: a decision must choose a branch. Mend its formula, and run: deltawerk chain repair %d"
                            .formatted(step.name(), run.id()));
        }
        run.settle(step, status, Result.success(0, "%s by %s.".formatted(what, by)));
    }

    private void cancel() {
        if (run.verdict() != ChainRun.Status.YELLOW) {
            throw Refusal.conflict(
                    "Cannot cancel run %d: it has ended. See: deltawerk chain show %<d".formatted(run.id()));
        }
        run.setCancelled(true);
        String message = "Cancelled by %s.".formatted(by);
        run.note(null, message);
        run.steps(StepStatus::isUnderWay).forEach(step -> run.end(step, Result.of(Result.Kind.ABANDONED, message)));
    }

    private static boolean canBeSettled(StepStatus status) {
        return status.hasFailed() || status == StepStatus.WAITING;
    }

    private Chain.Step named(Intervention how, @Nullable String name, Predicate<StepStatus> allowed) {
        return oneOf(how, name, run.steps(allowed));
    }

    private Chain.Step approval(Intervention how, @Nullable String name) {
        List<Chain.Step> open = run.steps(StepStatus.WAITING::equals).stream()
                .filter(step -> step.action() instanceof Action.Approval)
                .toList();
        return name == null && open.size() == 1 ? open.get(0) : oneOf(how, name, open);
    }

    private Chain.Step oneOf(Intervention how, @Nullable String name, List<Chain.Step> possible) {
        Chain.Step step = name == null ? null : run.chain().step(name);
        if (step == null || !possible.contains(step)) {
            throw Refusal.conflict("Cannot use '%s' in run %d: %s. %s"
                    .formatted(
                            how.code(),
                            run.id(),
                            step == null
                                    ? "it needs a step"
                                    : "%s is %s"
                                            .formatted(
                                                    step.name(),
                                                    run.state(step).status().code()),
                            possible.isEmpty()
                                    ? "No step allows it now."
                                    : possible.stream()
                                            .map(Chain.Step::name)
                                            .collect(joining(", ", "Choose from: ", ""))));
        }
        return step;
    }
}
