package io.deltawerk.cli.trace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.deltawerk.cli.options.ApiCommand;
import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.queue.Posted;
import io.deltawerk.client.trace.DocumentTrace;
import io.deltawerk.client.warehouse.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "trace",
        description =
                "Follows a document: each posting with its images, LUW and requests, and its rows in each target.",
        footer = {ApiCommand.EXAMPLES, "  deltawerk trace 11 4711", "  deltawerk trace 11 4711 --format json"})
public final class TraceCommand extends ApiCommand {
    private record Line(DocumentTrace.Through through, DocumentTrace.Step step, Posted.Row image) {}

    @Parameters(index = "0", paramLabel = "APP", description = APPLICATION)
    String application = "";

    @Parameters(index = "1", paramLabel = "DOCUMENT", description = "Its number, with or without leading zeros.")
    String document = "";

    @Option(
            names = "--datasource",
            paramLabel = "NAME",
            description = "Only this one. Default: all that it went through")
    @Nullable
    String dataSource;

    @Override
    protected void run(Deltawerk deltawerk, Output output) {
        DocumentTrace whole = deltawerk.traces().trace(application, document);
        List<DocumentTrace.Through> wanted = whole.dataSources().stream()
                .filter(each -> dataSource == null || dataSource.equalsIgnoreCase(each.dataSource()))
                .toList();
        if (output.format() == Output.Format.TABLE) {
            wanted.forEach(through -> print(through, output));
        } else {
            output.result(
                    new DocumentTrace(whole.application(), whole.document(), wanted, whole.notes()),
                    images(Listing.of(wanted.stream()
                                            .flatMap(TraceCommand::lines)
                                            .toList())
                                    .text("datasource", line -> line.through().dataSource()))
                            .text("luw", line -> line.step().luw())
                            .text("way", line -> way(line.step())));
        }
        output.notes(whole.notes());
        if (wanted.isEmpty()) {
            output.note("Cannot find the document %s in the queues or the warehouse. Check its number and application."
                    .formatted(whole.document()));
        }
        failUnless(!wanted.isEmpty());
    }

    private static void print(DocumentTrace.Through through, Output output) {
        output.line("== %s: %d row(s) in the source now\n".formatted(through.dataSource(), through.inSource()));
        if (!through.postings().isEmpty()) {
            output.rows(Listing.of(through.postings())
                    .text("posting", TraceCommand::name)
                    .time("posted_at", step -> step.posting().postedAt())
                    .text("luw", DocumentTrace.Step::luw)
                    .text("way", TraceCommand::way)::send);
            output.line("");
            output.rows(images(Listing.of(lines(through)
                    .filter(line -> !line.image().kind().equals("before"))
                    .toList()))::send);
            output.line("");
        }
        for (DocumentTrace.Holding holding : through.targets()) {
            boolean isCube = holding.layer() == Request.Layer.CUBE;
            output.line("-- %s %s: %s"
                    .formatted(
                            holding.layer(),
                            holding.name(),
                            holding.rows().isEmpty() ? "nothing" : isCube ? "the document's share" : "its rows"));
            if (!holding.rows().isEmpty()) {
                output.rows(rows(holding)::send);
            }
            if (holding.note() != null) {
                output.line(holding.note());
            }
            output.line("");
        }
    }

    /** Without the fields that are empty in all rows. */
    private static Listing<DocumentTrace.Row> rows(DocumentTrace.Holding holding) {
        Listing<DocumentTrace.Row> listing = Listing.of(holding.rows());
        DocumentTrace.Row first = holding.rows().get(0);
        first.values().keySet().stream()
                .filter(field -> holding.rows().stream()
                        .anyMatch(row -> !row.values().getOrDefault(field, "").matches("[0.]*")))
                .forEach(field -> {
                    if (holding.numbers().contains(field)) {
                        listing.number(field, row -> row.values().get(field));
                    } else {
                        listing.text(field, row -> row.values().get(field));
                    }
                });
        requireNonNullElse(first.totals(), Map.<String, String>of())
                .keySet()
                .forEach(field -> listing.number(
                        "all " + field, row -> requireNonNull(row.totals()).get(field)));
        return listing;
    }

    private static Stream<Line> lines(DocumentTrace.Through through) {
        return through.postings().stream()
                .flatMap(step -> step.posting().images().stream().map(image -> new Line(through, step, image)));
    }

    private static Listing<Line> images(Listing<Line> listing) {
        return listing.text("posting", line -> name(line.step()))
                .text("image", line -> line.image().kind())
                .text(
                        "key",
                        line -> line.step().posting().key().stream()
                                .map(line.image().values()::get)
                                .collect(joining("/")))
                .text("changed", TraceCommand::changes);
    }

    private static String changes(Line line) {

        Posted.Row image = line.image();
        return !image.kind().equals("after")
                ? ""
                : image.changed().entrySet().stream()
                        .map(was -> "%s %s -> %s"
                                .formatted(
                                        was.getKey(),
                                        was.getValue(),
                                        image.values().get(was.getKey())))
                        .collect(joining(", "));
    }

    private static String name(DocumentTrace.Step step) {
        return step.kind().isDelta()
                ? "%d/%d".formatted(step.posting().lane(), step.posting().number())
                : step.kind().toString();
    }

    private static String way(DocumentTrace.Step step) {
        return step.waitsIn() != null
                ? "waits in the " + step.waitsIn()
                : step.stops().stream()
                        .map(stop -> {
                            String name = stop.layer() == Request.Layer.PSA ? "PSA" : stop.name();
                            return stop.arrival() == DocumentTrace.Arrival.LOADED
                                    ? name + (stop.request() == null ? "" : " (request %d)".formatted(stop.request()))
                                    : "%s (%s)".formatted(name, stop.arrival().code());
                        })
                        .collect(joining(", "));
    }
}
