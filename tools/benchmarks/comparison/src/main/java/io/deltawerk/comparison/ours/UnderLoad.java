package io.deltawerk.comparison.ours;

import static java.util.Objects.requireNonNull;

import io.deltawerk.bench.driver.Latency;
import io.deltawerk.bench.flow.Flow;
import io.deltawerk.bench.flow.PostingFile;
import io.deltawerk.bench.flow.Upkeep;
import io.deltawerk.bench.workload.Workload;
import io.deltawerk.bench.workload.WorkloadOptions;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.comparison.rig.Plan;
import io.deltawerk.comparison.rig.Rig;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** An init, a field addition, repairs and a reconcile on a large source, while postings go on at a steady rate. */
public final class UnderLoad {
    private static final long CHANGES_PER_FILE = 1_000_000;
    private static final int CLIENTS = 64;
    private static final Duration CALM = Duration.ofSeconds(10);

    private final Rig rig;
    private final Flow flow;
    private final StringJoiner table = new StringJoiner("\n")
            .add("During                         Rows  Seconds     Rows/s  Postings  p50 ms  p99 ms  Peak MB");

    private UnderLoad(Rig rig, Flow flow) {
        this.rig = rig;
        this.flow = flow;
    }

    /** The totals are checked after each command. */
    public static String measure(Rig rig, long items, double rate) throws IOException, SQLException {
        try (Flow flow =
                Flow.install(rig.landscape().client(), new Workload(WorkloadOptions.DEFAULT), UpdateMode.QUEUED)) {
            UnderLoad run = new UnderLoad(rig, flow);
            run.fill(items);
            Upkeep upkeep = flow.upkeep(CLIENTS, rate);
            upkeep.nothing(CALM);
            run.note("nothing else", upkeep.nothing(CALM), false);
            run.timed("init", upkeep::init);
            run.noteIntoDso();
            run.timed("reconcile", upkeep::reconcile);
            run.timed("repair", upkeep::repair);
            run.timed("field addition", upkeep::addField);
            run.timed("backfill", upkeep::repair);
            flow.reconcile();
            return run.table.toString();
        }
    }

    private void fill(long items) {
        for (long lacking = items; lacking > 0; lacking = items - rows()) {
            try (PostingFile file =
                    PostingFile.of(flow.workload().itemChanges(Math.min(CHANGES_PER_FILE, 2 * lacking)))) {
                flow.postFile(file);
            }
            rig.note("Deltawerk: the source has %d items".formatted(rows()));
        }
        flow.collect();
    }

    private void timed(String name, Supplier<Upkeep.Measured> command) throws IOException, SQLException {
        rig.checkpoint();
        note(name, command.get(), true);
        flow.collect();
        flow.load();
        flow.checkTotals();
    }

    /** The init's last step is the cube's request, which is not part of the way from source to DSO. */
    private void noteIntoDso() {
        Request cube = rig.landscape()
                .client()
                .warehouse()
                .requests(flow.setup().cube(), 2)
                .get(0);
        table.add("  of that, into the cube: "
                + Rig.seconds(Duration.between(cube.startedAt(), requireNonNull(cube.endedAt()))));
    }

    private void note(String name, Upkeep.Measured measured, boolean readsRows) throws IOException {
        Latency latency = measured.postings().latency();
        String line = String.format(
                Locale.ROOT,
                "%-22s %,12d  %7.1f  %9s  %,8d  %6.1f  %6.1f  %,7.0f",
                name,
                rows(),
                measured.took().toMillis() / 1e3,
                readsRows ? String.format(Locale.ROOT, "%,.0f", Plan.perSecond(rows(), measured.took())) : "",
                latency.count(),
                latency.p50().toNanos() / 1e6,
                latency.p99().toNanos() / 1e6,
                Rig.peakMegabytes(rig.landscape().addresses().pid()));
        table.add(line);
        rig.note(line);
    }

    private long rows() {
        return flow.workload().totals().overall().items();
    }
}
