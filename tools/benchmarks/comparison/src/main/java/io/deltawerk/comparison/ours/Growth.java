package io.deltawerk.comparison.ours;

import io.deltawerk.bench.flow.Flow;
import io.deltawerk.bench.flow.PostingFile;
import io.deltawerk.bench.workload.Workload;
import io.deltawerk.bench.workload.WorkloadOptions;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.comparison.rig.Plan;
import io.deltawerk.comparison.rig.Rig;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Whether loading slows down as the DSO grows: one delta after another goes into the same targets. */
public final class Growth {
    private static final long CHANGES_PER_DELTA = 1_000_000;

    private static final int TIMED_DELTAS = 2;
    private static final long FIRST_MARK = 1_000_000;

    /** The share of changes that adds an item, less the share that removes one. */
    private static final double ROWS_PER_CHANGE = 0.65;

    private Growth() {}

    /** The load rates from a million rows on, and from {@code rows} on. The totals are checked at the end. */
    public static String measure(Rig rig, long rows) throws IOException, SQLException {
        Workload workload = new Workload(WorkloadOptions.DEFAULT);
        StringJoiner table = new StringJoiner("\n").add("Rows in the DSO  Changes/s  Peak MB");
        try (Flow flow = Flow.install(rig.landscape().client(), workload, UpdateMode.QUEUED)) {
            flow.init();
            for (long mark : List.of(Math.min(FIRST_MARK, rows), rows)) {
                for (long lacking = mark - rowsOf(workload); lacking > 0; lacking = mark - rowsOf(workload)) {
                    load(
                            rig,
                            flow,
                            Math.min(CHANGES_PER_DELTA, (long) (lacking / ROWS_PER_CHANGE) + CHANGES_PER_DELTA / 100));
                }
                for (int delta = 0; delta < TIMED_DELTAS; delta++) {
                    long before = rowsOf(workload);
                    double rate = load(rig, flow, CHANGES_PER_DELTA);
                    double memory =
                            Rig.peakMegabytes(rig.landscape().addresses().pid());
                    table.add(String.format(Locale.ROOT, "%,15d  %,9.0f  %,7.0f", before, rate, memory));
                }
            }
            flow.checkTotals();
        }
        return table.toString();
    }

    private static long rowsOf(Workload workload) {
        return workload.totals().overall().items();
    }

    /** Returns the changes per second from the delta queue to the cube. */
    private static double load(Rig rig, Flow flow, long changes) throws SQLException {
        try (PostingFile file = PostingFile.of(flow.workload().itemChanges(changes))) {
            flow.postFile(file);
            flow.collect();
            rig.checkpoint();
            double rate = Plan.perSecond(file.itemChanges(), flow.load().took());
            rig.note("Deltawerk: the DSO has %d rows".formatted(rowsOf(flow.workload())));
            return rate;
        }
    }
}
