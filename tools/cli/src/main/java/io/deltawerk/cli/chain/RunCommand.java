package io.deltawerk.cli.chain;

import static java.util.stream.Collectors.joining;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.chain.ChainApi;
import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.ChainStep;
import io.deltawerk.client.chain.LogLine;
import io.deltawerk.client.chain.StepStatus;
import io.deltawerk.client.http.ApiException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Option;

/** A command that sets a run going, and can wait for its end. */
abstract class RunCommand extends ApiCommand {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);
    /** A run outlives a restart of the loader, and so does the wait for it. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    @Option(names = "--wait", description = "Shows the log as it grows, and exits with 1 unless the run ends green.")
    boolean waits;

    static void show(ChainRun run, Output output) {
        output.result(run, listing(run.steps()));
        output.note("Run %d of %s is %s. It was started by %s."
                .formatted(run.id(), run.chain(), run.status().code(), run.startedBy()));
        if (run.steps().stream().anyMatch(step -> step.status() == StepStatus.RED)
                && run.status() != ChainRun.Status.GREEN) {
            output.note("When the cause is mended, run: deltawerk chain repair " + run.id());
        }
    }

    static Listing<ChainRun.Step> listing(List<ChainRun.Step> steps) {
        return Listing.of(steps)
                .text("step", each -> each.step().name())
                .text("does", each -> each.step().kind())
                .text("after", each -> after(each.step()))
                .text("status", each -> each.status().code())
                .number("attempts", ChainRun.Step::attempts)
                .number(
                        "seconds",
                        each -> each.startedAt() == null || each.endedAt() == null
                                ? null
                                : BigDecimal.valueOf(
                                        Duration.between(each.startedAt(), each.endedAt())
                                                        .toMillis()
                                                / 100,
                                        1))
                .text("message", each -> each.message().replace('\n', ' '));
    }

    static List<LogLine> log(ChainApi api, long run, long after) {
        List<LogLine> lines = new ArrayList<>();
        for (List<LogLine> page = api.log(run, after); !page.isEmpty(); page = api.log(run, lastOf(page, after))) {
            lines.addAll(page);
        }
        return lines;
    }

    static long lastOf(List<LogLine> lines, long otherwise) {
        return lines.isEmpty() ? otherwise : lines.get(lines.size() - 1).id();
    }

    static String spelled(LogLine line) {
        return "%s  %s%s"
                .formatted(
                        line.at().truncatedTo(ChronoUnit.SECONDS),
                        line.step() == null ? "" : line.step() + "  ",
                        line.text().replace("\n", "\n    "));
    }

    /** {@code seen} is the last line of the log that is not to be shown. */
    void report(ChainApi api, ChainRun run, long seen, Output output) {
        if (waits) {
            ChainRun ended = await(api, run, seen, output);
            show(ended, output);
            failUnless(ended.status() == ChainRun.Status.GREEN);
        } else {
            output.result(
                    run,
                    listing(run.steps()),
                    "Run %d of %s is %s. See: deltawerk chain show %1$d"
                            .formatted(
                                    run.id(),
                                    run.chain(),
                                    run.status().hasEnded() ? run.status().code() : "on its way"));
        }
    }

    private static ChainRun await(ChainApi api, ChainRun started, long seen, Output output) {
        long shown = seen;
        long heardNanos = System.nanoTime();
        for (long pause = FIRST_PAUSE.toNanos(); ; pause = Math.min(pause + pause / 4, LONGEST_PAUSE.toNanos())) {
            try {
                ChainRun run = api.run(started.id());
                List<LogLine> lines = log(api, run.id(), shown);
                lines.forEach(line -> output.note(spelled(line)));
                shown = lastOf(lines, shown);
                heardNanos = System.nanoTime();
                if (run.status().hasEnded()) {
                    return run;
                }
            } catch (ApiException e) {
                if (!e.mayPass() || System.nanoTime() - heardNanos > LONGEST_SILENCE.toNanos()) {
                    throw e;
                }
            }
            LockSupport.parkNanos(pause);
        }
    }

    private static String after(ChainStep step) {
        return step.after().stream()
                .map(link ->
                        link.step() + (link.on().equals(ChainStep.Link.SUCCESS) ? "" : " (%s)".formatted(link.on())))
                .collect(joining(" " + step.join().code() + " "));
    }
}
