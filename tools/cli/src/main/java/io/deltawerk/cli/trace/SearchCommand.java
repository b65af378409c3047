package io.deltawerk.cli.trace;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.trace.Found;
import io.deltawerk.client.trace.Lineage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = {
            "Finds DataSources, tables, targets, queries, chains and their fields, by name or text.",
            "It forgives a slip. Without a text it lists what was changed last."
        },
        footer = {
            ApiCommand.EXAMPLES,
            "  deltawerk search net value",
            "  deltawerk search --type cube --changed-within 7d",
            "  deltawerk search --lineage sales.NETWR"
        })
public final class SearchCommand extends ApiCommand {
    private record Line(String direction, Lineage.Link link) {}

    @Parameters(arity = "0..*", paramLabel = "TEXT", description = "Words that must all match.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Such as datasource, table, dso, cube, dtp, query, chain or field.")
    @Nullable
    String type;

    @Option(names = "--changed-within", paramLabel = "TIME", description = "Such as 15m, 12h or 7d.")
    @Nullable
    Duration age;

    @Option(
            names = "--lineage",
            description = "Shows where an object or OBJECT.FIELD comes from, and where it is used.")
    boolean lineage;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Default: ${DEFAULT-VALUE}")
    long limit = 30;

    @Override
    protected void checkUsage() {
        require(
                !lineage || (words.size() == 1 && age == null),
                "--lineage takes one exact name, and no --changed-within.");
    }

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        if (lineage) {
            Lineage found = deltawerk.traces().lineage(words.get(0), type);
            output.result(
                    found,
                    Listing.of(Stream.concat(
                                            found.comesFrom().stream().map(link -> new Line("comes from", link)),
                                            found.usedBy().stream().map(link -> new Line("used by", link)))
                                    .toList())
                            .text("direction", Line::direction)
                            .text("from", line -> line.link().from().name())
                            .text("to", line -> line.link().to().name())
                            .text("type", line -> line.link().to().type().code())
                            .text("how", line -> line.link().how())
                            .orElse("Nothing leads to it, and nothing uses it."));
            return;
        }
        List<Found> hits =
                deltawerk.traces().search(String.join(" ", words), type, age == null ? null : age.toSeconds(), limit);
        output.result(
                hits,
                Listing.of(hits)
                        .text("type", hit -> hit.type().code())
                        .text("name", Found::name)
                        .text("text", Found::text)
                        .time("changed_at", Found::changedAt)
                        .orElse("Nothing matches."));
        if (hits.size() == limit) {
            output.note("These are the first %d. For more, add --limit N.".formatted(limit));
        }
    }
}
