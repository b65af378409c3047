package io.deltawerk.cli.warehouse;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.warehouse.CleanUp;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cleanup",
        description = {
            "Removes old requests from the log, with their data in the PSA and in change logs.",
            "DSOs and cubes keep their rows, and what one of them has yet to take stays. "
                    + "A removed request can no longer be deleted, and a new target is then filled by a repair."
        },
        footer = {
            ApiCommand.EXAMPLES,
            "  deltawerk cleanup --dry-run",
            "  deltawerk cleanup sales_items --older-than 7d"
        })
public final class CleanupCommand extends ApiCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "A DataSource for its PSA, a DSO or a cube. Default: all")
    @Nullable
    String name;

    @Option(names = "--older-than", paramLabel = "TIME", description = "Such as 90s, 15m, 12h or 7d. Default: 30d")
    Duration age = Duration.ofDays(30);

    @Option(names = "--dry-run", description = "Shows what would go, and removes nothing.")
    boolean dryRun;

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        CleanUp done = deltawerk.warehouse().cleanUp(name, age.toSeconds(), dryRun);
        output.result(
                done,
                Listing.of(done.parts())
                        .text("name", CleanUp.Part::name)
                        .text("layer", CleanUp.Part::layer)
                        .number("requests", CleanUp.Part::requests)
                        .number("bytes", CleanUp.Part::bytes)
                        .text("note", CleanUp.Part::note));
        if (dryRun) {
            output.note("Dry run: nothing was removed.");
        }
    }
}
