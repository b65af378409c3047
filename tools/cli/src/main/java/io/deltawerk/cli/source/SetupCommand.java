package io.deltawerk.cli.source;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.CommonOptions;
import io.deltawerk.cli.options.QueryOptions;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.cli.output.ProgressDisplay;
import io.deltawerk.cli.output.Words;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.source.SetupLog;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.client.source.SetupRun;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "setup",
        description = {
            "Fills, shows or deletes an application's setup tables: its rows at one cut.",
            "You need none of this, as an init fills its own. A first init with the same selection takes "
                    + "these tables and the deltas since, and so spares the source the work."
        },
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {SetupCommand.Fill.class, SetupCommand.Show.class, SetupCommand.Delete.class},
        footer = {ApiCommand.EXAMPLES, "  deltawerk setup fill 11 --where VKORG=1000", "  deltawerk setup show 11"})
public final class SetupCommand {
    @Mixin
    final CommonOptions options = new CommonOptions();

    private record LaneOf(SetupLog setup, SetupLog.Lane lane) {}

    private static Listing<SetupLog> listing(List<SetupLog> setups) {
        return Listing.of(setups)
                .text("datasource", SetupLog::dataSource)
                .text("owner", SetupLog::owner)
                .text("selection", setup -> setup.selection().describe())
                .text("state", setup -> setup.endedAt() == null ? "unfinished" : "filled")
                .text("lanes", setup -> setup.filled().size() + " of " + setup.lanes())
                .number("rows", SetupLog::rows)
                .time("started_at", SetupLog::startedAt)
                .time("ended_at", SetupLog::endedAt)
                .orElse("No setup table.");
    }

    /** A command on one application. */
    abstract static class OnOne extends ApiCommand {
        @Parameters(paramLabel = "APP", description = APPLICATION)
        String application = "";
    }

    @Command(
            name = "fill",
            description = {
                "Fills them while postings go on (OLI*BW), in place of the earlier ones.",
                "After an interruption, the same command goes on where it was."
            },
            footer = {ApiCommand.EXAMPLES, "  deltawerk setup fill 11"})
    static final class Fill extends OnOne {
        @Option(names = "--where", paramLabel = "CONDITION", description = QueryOptions.WHERE)
        List<String> where = new ArrayList<>();

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            SetupRun run = ProgressDisplay.during(
                    options.shell(),
                    progress -> deltawerk.source().fillSetups(application, SetupOrder.where(where), progress));
            output.result(run, listing(run.setups()));
            output.notes(run.notes());
        }
    }

    @Command(
            name = "show",
            description = "Lists them, also those that an init or a reconcile has filled for itself (NPRT).",
            footer = {ApiCommand.EXAMPLES, "  deltawerk setup show 11 --log"})
    static final class Show extends OnOne {
        @Option(names = "--log", description = "Lists each lane that is filled.")
        boolean log;

        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<SetupLog> setups = deltawerk.source().setups(application);
            output.result(setups, log ? lanes(setups) : listing(setups));
        }

        private static Listing<LaneOf> lanes(List<SetupLog> setups) {
            return Listing.of(setups.stream()
                            .flatMap(setup -> setup.filled().stream().map(lane -> new LaneOf(setup, lane)))
                            .toList())
                    .text("datasource", each -> each.setup().dataSource())
                    .text("owner", each -> each.setup().owner())
                    .number("lane", each -> each.lane().lane())
                    .number("number", each -> each.lane().number())
                    .number("rows", each -> each.lane().rows())
                    .time("started_at", each -> each.lane().startedAt())
                    .time("ended_at", each -> each.lane().endedAt())
                    .orElse("No lane is filled.");
        }
    }

    @Command(
            name = "delete",
            description = "Deletes those that 'fill' has filled (LBWG).",
            footer = {ApiCommand.EXAMPLES, "  deltawerk setup delete 11"})
    static final class Delete extends OnOne {
        @Override
        protected void run(Deltawerk deltawerk, Output output) {
            List<SetupLog> gone = deltawerk.source().deleteSetups(application);
            output.result(gone, listing(gone), "Deleted %s.".formatted(Words.count(gone.size(), "setup table")));
        }
    }
}
