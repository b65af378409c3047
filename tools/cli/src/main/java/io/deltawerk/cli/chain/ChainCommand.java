package io.deltawerk.cli.chain;

import static java.util.stream.Collectors.joining;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.CommonOptions;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.chain.ChainState;
import io.deltawerk.client.chain.LogLine;
import io.deltawerk.client.chain.StepStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "chain",
        description = {
            "Lists, starts and mends the model's process chains.",
            "RUN is a run's number, or a chain's name for its run under way or else its newest."
        },
        subcommands = {
            ChainCommand.ListAll.class,
            ChainCommand.Start.class,
            ChainCommand.Show.class,
            ChainCommand.Log.class,
            ChainCommand.History.class,
            MendCommand.Repair.class,
            MendCommand.Repeat.class,
            MendCommand.Skip.class,
            MendCommand.Green.class,
            MendCommand.Approve.class,
            MendCommand.Reject.class,
            MendCommand.Cancel.class,
            ChainCommand.Raise.class,
            ChainCommand.Pause.class,
            ChainCommand.Resume.class
        },
        footer = {
            ApiCommand.EXAMPLES,
            "  deltawerk chain run sales_daily --wait",
            "  deltawerk chain show sales_daily",
            "  deltawerk chain repair 12 --wait"
        })
public final class ChainCommand {
    static final String RUN = "A run's number, or a chain's name.";
    private static final String CHAIN = "A chain, such as sales_daily.";

    @Mixin
    final CommonOptions options = new CommonOptions();

    static String user() {
        return System.getProperty("user.name");
    }

    private static Listing<ChainState> chains(List<ChainState> chains) {
        return Listing.of(chains)
                .text("group", ChainState::group)
                .text("name", ChainState::name)
                .text("start", ChainCommand::start)
                .time("due_at", ChainState::dueAt)
                .number("run", chain -> chain.run() == null ? null : chain.run().id())
                .text(
                        "status",
                        chain -> chain.run() == null
                                ? null
                                : chain.run().status().code())
                .text("description", ChainState::description);
    }

    private static String start(ChainState chain) {
        String start = Stream.concat(
                        Stream.ofNullable(chain.cron()).map(cron -> cron + " " + chain.zone()),
                        chain.events().stream().map("event "::concat))
                .collect(joining(", "));
        return start.isEmpty() ? "by hand" : start + (chain.paused() ? " (paused)" : "");
    }

    private static Listing<ChainRun> runs(List<ChainRun> runs) {
        return Listing.of(runs)
                .number("run", ChainRun::id)
                .text("chain", ChainRun::chain)
                .text("status", run -> run.status().code())
                .text("started_by", ChainRun::startedBy)
                .time("started_at", ChainRun::startedAt)
                .time("ended_at", ChainRun::endedAt);
    }

    @Command(name = "list", description = "Lists the chains, each with its next start and its newest run.")
    static final class ListAll extends ApiCommand {
        @Option(names = "--group", paramLabel = "GROUP", description = "Only those of one group.")
        @Nullable
        String group;

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<ChainState> chains = deltawerk.chains().list().stream()
                    .filter(chain -> group == null || group.equalsIgnoreCase(chain.group()))
                    .toList();
            output.result(
                    chains,
                    chains(chains).orElse(group == null ? "The model has no chains." : "No chain is in this group."));
        }
    }

    @Command(name = "run", description = "Starts a chain. If a run of it is under way, the new one follows that.")
    static final class Start extends RunCommand {
        @Parameters(paramLabel = "NAME", description = CHAIN)
        String name = "";

        @Option(names = "--serial", description = "Runs one step at a time, also in subchains.")
        boolean serial;

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            report(deltawerk.chains(), deltawerk.chains().start(name, serial, user()), 0, output);
        }
    }

    @Command(name = "show", description = "Shows the steps of a run, or of a chain that has not run yet.")
    static final class Show extends ApiCommand {
        @Parameters(paramLabel = "RUN", description = RUN)
        String name = "";

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            ChainState chain = name.matches("\\d+") ? null : deltawerk.chains().chain(name);
            if (chain != null && chain.run() == null) {
                output.result(
                        chain,
                        RunCommand.listing(chain.steps().stream()
                                .map(step ->
                                        new ChainRun.Step(step, StepStatus.PLANNED, 0, null, null, step.detail(), null))
                                .toList()));
                output.note("It has not run yet. Run: deltawerk chain run " + chain.name());
            } else {
                RunCommand.show(deltawerk.chains().run(name), output);
            }
        }
    }

    @Command(name = "log", description = "Prints the log of a run, with the output of its system commands.")
    static final class Log extends ApiCommand {
        @Parameters(paramLabel = "RUN", description = RUN)
        String name = "";

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<LogLine> lines = RunCommand.log(
                    deltawerk.chains(), deltawerk.chains().run(name).id(), 0);
            output.result(
                    lines,
                    Listing.of(lines)
                            .time("at", LogLine::at)
                            .text("step", LogLine::step)
                            .text("text", LogLine::text),
                    lines.stream().map(RunCommand::spelled).collect(joining("\n")));
        }
    }

    @Command(name = "runs", description = "Lists the runs of a chain, newest first, and who started them.")
    static final class History extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = CHAIN)
        String name = "";

        @Option(
                names = "--limit",
                paramLabel = "N",
                converter = Converters.Count.class,
                description = "Default: ${DEFAULT-VALUE}")
        long limit = 20;

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<ChainRun> runs = deltawerk.chains().runs(name, limit);
            output.result(runs, runs(runs).orElse("It has not run yet."));
        }
    }

    @Command(name = "raise", description = "Raises an event, which starts the chains that wait for it.")
    static final class Raise extends ApiCommand {
        @Parameters(paramLabel = "EVENT", description = "One that a chain names under start.")
        String event = "";

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<ChainRun> runs = deltawerk.chains().raise(event, user());
            output.result(runs, runs(runs).orElse("All chains that wait for it are paused."));
        }
    }

    @Command(name = "pause", description = "Keeps a chain's schedule and events from starting it. A run goes on.")
    static class Pause extends ApiCommand {
        @Parameters(paramLabel = "NAME", description = CHAIN)
        String name = "";

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            ChainState chain = deltawerk.chains().pause(name, !(this instanceof Resume));
            output.result(chain, chains(List.of(chain)));
        }
    }

    @Command(name = "resume", description = "Lets a chain's schedule and events start it. Shipped chains need this.")
    static final class Resume extends Pause {}
}
