package io.deltawerk.comparison;

import io.deltawerk.bench.driver.WrongResult;
import io.deltawerk.bench.workload.Mix;
import io.deltawerk.bench.workload.WorkloadOptions;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.launch.Failure;
import io.deltawerk.client.launch.LandscapeProcess;
import io.deltawerk.comparison.ours.Applications;
import io.deltawerk.comparison.ours.Cockpit;
import io.deltawerk.comparison.ours.Cubes;
import io.deltawerk.comparison.ours.DeltawerkSide;
import io.deltawerk.comparison.ours.Growth;
import io.deltawerk.comparison.ours.Staging;
import io.deltawerk.comparison.ours.StandIn;
import io.deltawerk.comparison.ours.UnderLoad;
import io.deltawerk.comparison.peers.PeerSide;
import io.deltawerk.comparison.report.Chart;
import io.deltawerk.comparison.report.Measure;
import io.deltawerk.comparison.report.Report;
import io.deltawerk.comparison.rig.Plan;
import io.deltawerk.comparison.rig.Rig;
import io.deltawerk.schemas.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(
        name = "tools/benchmarks/run",
        header = "Compares Deltawerk with Flink SQL, Kafka Streams, Debezium and JDBC.",
        showDefaultValues = true,
        sortOptions = false)
public final class Main implements Callable<Integer> {
    @Option(names = "--changes", paramLabel = "N", description = "Item changes in the workload.")
    long changes = 1_000_000;

    @Option(names = "--seed", paramLabel = "N", description = "The workload's seed.")
    long seed = WorkloadOptions.DEFAULT.seed();

    @Option(names = "--items", paramLabel = "N", description = "Items per document, on average.")
    int items = WorkloadOptions.DEFAULT.meanItems();

    @Option(names = "--hot", paramLabel = "N", description = "So many documents take nine in ten changes.")
    int hot;

    @Option(names = "--wide", description = "Uses the application with all pool fields.")
    boolean wide;

    @Option(
            names = "--only",
            paramLabel = "MEASURE",
            split = ",",
            description = "Some of: backlog, file, rest, chain, latency, memory.")
    List<Plan.Part> only = new ArrayList<>();

    @Option(names = "--skip-peers", description = "Measures only Deltawerk.")
    boolean skipPeers;

    @Option(names = "--in-turn", description = "Skips the round in which JDBC, Debezium and Flink run at once.")
    boolean inTurn;

    @Option(names = "--seconds", paramLabel = "N", description = "How long latency is measured.")
    int seconds = 25;

    @Option(names = "--json", paramLabel = "FILE", description = "Where the results go.")
    Path json = Path.of("target", "comparison.json");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, arguments) -> explain(failure))
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Plan plan = new Plan(
                new WorkloadOptions(
                        wide ? WorkloadOptions.WIDE : WorkloadOptions.NARROW, seed, Mix.DEFAULT, items, hot),
                changes,
                Set.copyOf(only.isEmpty() ? List.of(Plan.Part.values()) : only),
                Duration.ofSeconds(seconds),
                !inTurn);
        Files.createDirectories(json.toAbsolutePath().getParent());
        try (Rig rig = new Rig(Path.of(System.getProperty("deltawerk.benchmarks.jars")))) {
            rig.start();
            // First, so that the broker's memory is read before the peers have used it.
            Map<Measure, Double> deltawerk = new DeltawerkSide(rig, plan).measure();
            Map<Measure, Double> peers = skipPeers ? Map.of() : new PeerSide(rig, plan).measure();
            Report report = Report.of(plan.workload(), changes, peers, deltawerk);
            System.out.println(report.table());
            report.write(json);
            rig.note("Wrote " + json);
        }
        return 0;
    }

    @Command(name = "growth", header = "Times Deltawerk's load of one delta after another, as the DSO grows.")
    public void growth(
            @Option(names = "--rows", paramLabel = "N", defaultValue = "10000000", description = "Where to end.")
                    long rows)
            throws IOException, SQLException {
        try (Rig rig = new Rig(Path.of(System.getProperty("deltawerk.benchmarks.jars")))) {
            rig.start();
            System.out.println(Growth.measure(rig, rows));
        }
    }

    @Command(name = "upkeep", header = "Times an init, a reconcile, repairs and a field addition while postings go on.")
    public void upkeep(
            @Option(names = "--rows", paramLabel = "N", defaultValue = "2000000", description = "Items in the source.")
                    long rows,
            @Option(names = "--rate", paramLabel = "N", defaultValue = "2000", description = "Postings per second.")
                    double rate)
            throws IOException, SQLException {
        try (Rig rig = new Rig(Path.of(System.getProperty("deltawerk.benchmarks.jars")))) {
            rig.start();
            System.out.println(UnderLoad.measure(rig, rows, rate));
        }
    }

    @Command(name = "stand-in", header = "Times the start of a test landscape, its reset, and OData.")
    public void standIn(
            @Option(names = "--postings", paramLabel = "N", defaultValue = "500000", description = "For OData.")
                    long postings)
            throws IOException {
        StandIn.measure(postings, System.out::println);
    }

    @Command(name = "staging", header = "Times a flow with rules against a plain one, and large files.")
    public void staging(
            @Option(names = "--postings", paramLabel = "N", defaultValue = "100000", description = "In each delta.")
                    long postings,
            @Option(names = "--rows", paramLabel = "N", defaultValue = "10000000", description = "In the large file.")
                    long rows)
            throws IOException, SQLException {
        Staging.measure(postings, rows, System.out::println);
    }

    @Command(name = "content", header = "Times each application from its table files to its cubes.")
    public void content(
            @Option(
                            names = "--rows",
                            paramLabel = "N",
                            defaultValue = "200000",
                            description = "In each application's files.")
                    long rows)
            throws IOException, SQLException {
        try (Rig rig = new Rig(Path.of(System.getProperty("deltawerk.benchmarks.jars")))) {
            rig.start();
            Applications.measure(rig, rows, System.out::println);
        }
    }

    @Command(name = "cubes", header = "Times queries on a large cube from facts, aggregate and accelerator.")
    public void cubes(
            @Option(names = "--facts", paramLabel = "N", defaultValue = "20000000", description = "In the cube.")
                    long facts,
            @Option(names = "--postings", paramLabel = "N", defaultValue = "60000", description = "In each timed load.")
                    long postings)
            throws IOException, SQLException {
        Cubes.measure(facts, postings, System.out::println);
    }

    @Command(name = "cockpit", header = "Times each page of the cockpit, and trace, in a large warehouse.")
    public void cockpit(
            @Option(names = "--rows", paramLabel = "N", defaultValue = "10000000", description = "In the DSO.")
                    long rows,
            @Option(names = "--requests", paramLabel = "N", defaultValue = "10000", description = "In the log.")
                    long requests,
            @Option(
                            names = "--browser",
                            paramLabel = "FILE",
                            defaultValue = "/usr/bin/chromium",
                            description = "Chromium.")
                    Path browser) {
        try (LandscapeProcess landscape = LandscapeProcess.temporary()) {
            Cockpit cockpit = new Cockpit(landscape.client(), System.out::println);
            cockpit.fill(rows, requests);
            cockpit.measure(browser);
        }
    }

    @Command(name = "chart", header = "Draws the ratios of one or several runs.")
    public void chart(
            @Option(names = "--to", paramLabel = "FILE", required = true, description = "The SVG file.") Path svg,
            @Parameters(paramLabel = "JSON", arity = "1..*", description = "The results of runs.") List<Path> runs)
            throws IOException {
        Files.writeString(svg, Chart.of(runs.stream().map(Report::read).toList()));
    }

    private static int explain(Exception failure) throws Exception {
        if (!(failure instanceof Refusal
                || failure instanceof WrongResult
                || failure instanceof Failure
                || failure instanceof ApiException)) {
            throw failure;
        }
        System.err.println(failure.getMessage());
        return 1;
    }
}
