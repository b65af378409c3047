package io.deltawerk.cli.warehouse;

import io.deltawerk.cli.output.Listing;
import io.deltawerk.cli.output.Output;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Reconciliation.Difference;
import io.deltawerk.client.warehouse.Reconciliation.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints verdicts and differences: as two tables for people, and as one for CSV. */
final class ReconciliationReport {

    private static final Difference NONE = new Difference(Map.of(), "", "", "");

    private record Line(Target target, Difference difference) {}

    private ReconciliationReport() {}

    static void print(Reconciliation reconciliation, boolean withRemedies, Output output) {
        List<Target> targets = reconciliation.targets();
        if (output.format() == Output.Format.TABLE) {
            output.rows(verdicts(targets.stream().map(ReconciliationReport::alone))::send);
            List<Line> lines =
                    targets.stream().flatMap(ReconciliationReport::lines).toList();
            if (!lines.isEmpty()) {
                output.line("");
                output.rows(withDifferences(named(lines))::send);
            }
        } else {
            Stream<Line> lines = targets.stream()
                    .flatMap(target -> target.differences().isEmpty() ? Stream.of(alone(target)) : lines(target));
            output.result(reconciliation, withDifferences(verdicts(lines)));
        }
        output.notes(reconciliation.notes());
        targets.forEach(target -> explain(target, withRemedies, output));
    }

    private static void explain(Target target, boolean withRemedy, Output output) {
        long named =
                target.differences().stream().map(Difference::row).distinct().count();
        if (named < target.differingRows()) {
            output.note("%s: only the first %d of %d differing rows are named."
                    .formatted(target.name(), named, target.differingRows()));
        }
        if (withRemedy && target.note() != null) {
            output.note(target.name() + ": " + target.note());
        }
    }

    private static Line alone(Target target) {
        return new Line(target, NONE);
    }

    private static Stream<Line> lines(Target target) {
        return target.differences().stream().map(difference -> new Line(target, difference));
    }

    private static Listing<Line> named(List<Line> lines) {
        return Listing.of(lines).text("target", line -> line.target().name());
    }

    private static Listing<Line> verdicts(Stream<Line> lines) {
        return named(lines.toList())
                .text("verdict", line -> line.target().verdict())
                .number("source_rows", line -> line.target().sourceRows())
                .number("differing_rows", line -> line.target().differingRows())
                .number("absent_rows", line -> line.target().absentRows());
    }

    private static Listing<Line> withDifferences(Listing<Line> listing) {
        return listing.text("row", line -> key(line.difference()))
                .text("field", line -> line.difference().field())
                .text("in_source", line -> line.difference().source())
                .text("in_target", line -> line.difference().target());
    }

    private static String key(Difference difference) {
        return difference.row().entrySet().stream()
                .map(part -> part.getKey() + "=" + part.getValue())
                .collect(Collectors.joining(" "));
    }
}
