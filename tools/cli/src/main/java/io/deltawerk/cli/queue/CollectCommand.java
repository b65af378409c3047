package io.deltawerk.cli.queue;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.options.Converters;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.cli.output.Words;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.queue.CollectiveRunResult;
import io.deltawerk.client.queue.CollectiveRunResult.Delivery;
import io.deltawerk.client.queue.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "collect",
        description = {
            "Runs the collective run: moves waiting postings into the delta queues.",
            "It takes all that was posted before the call, and bundles it into LUWs (logical units of work)."
        },
        footer = {ApiCommand.EXAMPLES, "  deltawerk collect 11", "  deltawerk collect 11 --every 15m"})
public final class CollectCommand extends ApiCommand {

    @Parameters(paramLabel = "APP", description = APPLICATION)
    String application = "";

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "Lets it repeat by itself, also after a restart: such as 30s, 15m or 1h. 'off' ends that.",
            converter = Every.class)
    @Nullable
    Schedule schedule;

    public static final class Every implements ITypeConverter<Schedule> {
        @Override
        public Schedule convert(String text) {
            return new Schedule(
                    text.equalsIgnoreCase("off") ? null : Converters.time(text).toSeconds());
        }
    }

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        if (schedule != null) {
            Schedule set = deltawerk.queue().schedule(application, schedule);
            output.result(
                    set,
                    Listing.of(List.of(set)).number("every_seconds", Schedule::everySeconds),
                    set.everySeconds() == null
                            ? "Application %s is collected only when asked.".formatted(application)
                            : "Application %s is collected now, and every %s."
                                    .formatted(application, Words.count(set.everySeconds(), "second")));
            return;
        }
        CollectiveRunResult run = deltawerk.queue().collect(application);
        output.result(
                run,
                Listing.of(run.deliveries())
                        .text("datasource", Delivery::dataSource)
                        .number("luws", Delivery::luws)
                        .number("postings", Delivery::postings)
                        .number("images", Delivery::images)
                        .orElse("Nothing went into the delta queues."));
        output.note("Collected %s.".formatted(Words.count(run.postings(), "posting")));
        output.notes(run.notes());
    }
}
