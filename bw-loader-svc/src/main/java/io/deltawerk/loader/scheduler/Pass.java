package io.deltawerk.loader.scheduler;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Result;
import io.deltawerk.loader.chain.Run;
import io.deltawerk.loader.chain.StepState;
import io.deltawerk.loader.scheduler.RunTable.Entry;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import java.io.File;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves all runs as far as they can go without waiting, in one transaction. */
final class Pass {
    /** Whoever writes a file may not be done with it. */
    private static final Duration QUIET_FILE = Duration.ofSeconds(2);
    /** Chains that raise each other's events would never come to rest. */
    private static final int MOST_ROUNDS = 100;

    private final Transaction tx;
    private final Runs runs;
    private final Attempts attempts;
    private final List<Attempts.Order> claimed = new ArrayList<>();

    Pass(Transaction tx, Runs runs, Attempts attempts) {
        this.tx = tx;
        this.runs = runs;
        this.attempts = attempts;
    }

    /** Returns the attempts to begin after the commit. */
    List<Attempts.Order> run() {
        boolean moved = true;
        for (int round = 0; moved && round < MOST_ROUNDS; round++) {
            moved = admitQueued();
            for (Entry entry : runs.having(ChainRun.Status.YELLOW)) {
                moved |= advance(entry);
            }
        }
        return claimed;
    }

    /** The tickets of all steps that are running. */
    Set<Long> tickets() {
        return runs.having(ChainRun.Status.YELLOW).stream()
                .map(Entry::run)
                .flatMap(run -> run.steps(StepStatus.RUNNING::equals).stream()
                        .map(step -> requireNonNull(run.state(step).claim()).ticket()))
                .collect(Collectors.toSet());
    }

    private boolean admitQueued() {
        Set<String> busy = runs.having(ChainRun.Status.YELLOW).stream()
                .map(entry -> entry.run().chain().name())
                .collect(Collectors.toCollection(HashSet::new));
        int before = busy.size();
        for (Entry queued : runs.having(ChainRun.Status.QUEUED)) {
            if (busy.add(queued.run().chain().name())) {
                runs.setStatus(queued, ChainRun.Status.YELLOW);
            }
        }
        return busy.size() > before;
    }

    private boolean advance(Entry entry) {
        Run run = entry.run();
        int events = run.events().size();
        for (Chain.Step step : run.steps(StepStatus::isUnderWay)) {
            resultOf(run, step).or(() -> overdue(run, step)).ifPresent(result -> run.end(step, result));
        }
        for (Optional<Chain.Step> next = run.next(this::isPossible);
                next.isPresent();
                next = run.next(this::isPossible)) {
            begin(run, next.get());
        }
        if (run.verdict().hasEnded()) {
            run.alarmForUnhandled();
            runs.setStatus(entry, run.verdict());
        }
        return run.events().size() > events;
    }

    private boolean isPossible(Chain.Step step) {
        return !Attempts.needsPlace(step) || attempts.hasPlaceBeside(claimed, tickets());
    }

    private void begin(Run run, Chain.Step step) {
        Action action = step.action();
        if (action instanceof Action.Decide decision) {
            run.doAtOnce(step, () -> run.decide(decision));
        } else if (action instanceof Action.Raise raise) {
            run.doAtOnce(step, () -> {
                int started = runs.raise(raise.event(), "run " + run.id()).size();
                return Result.success(started, "Started %d chain(s).".formatted(started));
            });
        } else if (action instanceof Action.Subchain subchain) {
            try {
                runs.startSubchain(run, step, subchain);
            } catch (Refusal e) {
                run.doAtOnce(step, () -> Result.of(Result.Kind.FAILURE, e.getMessage()));
            }
        } else if (action instanceof Action.AwaitFile) {
            run.await(step, null, "Waits for a new file %s.".formatted(action.detail()));
        } else if (action instanceof Action.Approval) {
            run.await(
                    step,
                    null,
                    "Waits for an approval (%s). Run: deltawerk chain approve %d %s"
                            .formatted(action.detail(), run.id(), step.name()));
        } else {
            StepState.Claim claim = attempts.claim();
            run.claim(step, claim);
            claimed.add(new Attempts.Order(run.id(), run.chain().name(), step, claim.ticket()));
        }
    }

    private Optional<Result> resultOf(Run run, Chain.Step step) {
        StepState state = run.state(step);
        StepState.Claim claim = state.claim();
        if (claim != null) {
            return claimed.stream().anyMatch(order -> order.ticket() == claim.ticket())
                    ? Optional.empty()
                    : attempts.resultOf(tx, claim, output -> run.note(step, output));
        }
        if (state.subchain() != null) {
            return ofSubchain(state.subchain());
        }
        return step.action() instanceof Action.AwaitFile wanted
                ? ofFile(run, step, new File(wanted.file()))
                : Optional.empty();
    }

    private Optional<Result> ofSubchain(long id) {
        Entry subchain = runs.find(id).orElse(null);
        if (subchain == null) {
            return Optional.of(Result.of(Result.Kind.FAILURE, "Run %d is no longer kept.".formatted(id)));
        }
        return switch (subchain.status()) {
            case GREEN -> Optional.of(Result.success(0, "Run %d is green.".formatted(id)));
            case RED -> Optional.of(subchain.run().asFailure());
            case QUEUED, YELLOW -> Optional.empty();
        };
    }

    /** Yesterday's file does not count. Its age goes by the machine's own time, which is that of its files. */
    private Optional<Result> ofFile(Run run, Chain.Step step, File file) {
        long written = file.lastModified();
        String version = Instant.ofEpochMilli(written).toString();
        boolean isNew = file.isFile()
                && Math.abs(System.currentTimeMillis() - written) >= QUIET_FILE.toMillis()
                && !runs.lastGreenBefore(run)
                        .map(earlier -> earlier.stored().states().get(step.name()))
                        .map(state -> state.result().output().equals(version))
                        .orElse(false);
        return isNew
                ? Optional.of(
                        new Result(Result.Kind.SUCCESS, "The file of %s is there.".formatted(version), 0, version))
                : Optional.empty();
    }

    private static Optional<Result> overdue(Run run, Chain.Step step) {
        if (!run.isDue(step)) {
            return Optional.empty();
        }
        boolean goesOn = step.action().isInternal() || step.action() instanceof Action.Subchain;
        return Optional.of(Result.of(
                Result.Kind.ABANDONED,
                "It did not end within its timeout of %d s%s."
                        .formatted(
                                requireNonNull(step.timeout()).toSeconds(),
                                goesOn ? "; work that has begun goes on to its end" : "")));
    }
}
