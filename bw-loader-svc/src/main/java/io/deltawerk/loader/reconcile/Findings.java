package io.deltawerk.loader.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Reconciliation.Difference;
import io.deltawerk.client.warehouse.Reconciliation.Verdict;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.web.PlainValues;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts where a target differs from the source, and keeps the first rows in key order. */
final class Findings implements TargetTable.DifferenceTaker {
    private static final int LISTED = 100;
    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w=,.:/+-]+");

    private final Target target;
    private final Structure structure;
    private final int[] key;
    private final PlainValues values;
    private final List<Selection> omissions;
    private final Set<String> unfilled;
    private final NavigableMap<RowKey, List<Difference>> listed = new TreeMap<>();
    private final TreeSet<String> documents = new TreeSet<>();
    private long differing;
    private long absent;

    /**
     * Takes what is absent by record.
     *
     * @param unfilled fields that were added after rows were loaded
     */
    Findings(Target target, List<Selection> omissions, Set<String> unfilled) {
        this.target = target;
        this.structure = target.structure();
        this.key = structure.positions(target.key());
        this.values = new PlainValues(structure);
        this.omissions = omissions;
        this.unfilled = unfilled;
    }

    @Override
    public synchronized void take(Object @Nullable [] expected, Object @Nullable [] held) {
        Object[] either = requireNonNull(expected == null ? held : expected);
        if (target instanceof Target.Dso ? isAbsentRow(expected, held) : isAbsentGroup(either)) {
            absent++;
            return;
        }
        differing++;
        RowKey rowKey = RowKey.of(either, key);
        if (listed.size() < LISTED || rowKey.compareTo(listed.lastKey()) < 0) {
            listed.put(rowKey, describe(either, expected, held));
            if (listed.size() > LISTED) {
                listed.pollLastEntry();
            }
        }
        // One more than is listed tells that there are more.
        if (target instanceof Target.Dso && documents.add((String) either[key[0]]) && documents.size() > LISTED + 1) {
            documents.pollLast();
        }
    }

    synchronized boolean differs() {
        return differing > 0;
    }

    /** Counts as absent by record what only the other comparison has found. */
    synchronized Findings excusingTheRestOf(Findings other) {
        absent = Math.max(0, other.absent + other.differing - differing);
        return this;
    }

    /** {@code where} is the selection that was compared. */
    synchronized Reconciliation.Target verdict(long sourceRows, List<String> where) {
        List<String> named = documents.stream().limit(LISTED).toList();
        String repair = Remedy.repair(target.dataSource().name(), Subscription.WAREHOUSE);
        List<String> notes = new ArrayList<>();
        if (absent > 0) {
            notes.add("%d row(s) are absent by record: after an init without data, a selective deletion or a new field."
                    .formatted(absent));
        }
        if (differing > 0) {
            notes.add("To mend what differs, run: " + repair
                    + options(
                            named.isEmpty() || documents.size() > LISTED
                                    ? where
                                    : List.of(Selection.anyOf(target.key().get(0), named))));
        } else if (absent > 0) {
            notes.add("To fill them in, run: " + repair + options(Selection.widened(where, target.selectable())));
        }
        Verdict apartFromDifferences = absent > 0 ? Verdict.INCOMPLETE : Verdict.EQUAL;
        return new Reconciliation.Target(
                target.name(),
                differing > 0 ? Verdict.DIFFERENT : apartFromDifferences,
                sourceRows,
                differing,
                absent,
                listed.values().stream().flatMap(List::stream).toList(),
                named,
                notes.isEmpty() ? null : String.join(" ", notes));
    }

    private boolean isAbsentRow(Object @Nullable [] expected, Object @Nullable [] held) {
        if (expected == null || held == null) {
            return expected != null && omissions.stream().anyMatch(omission -> omission.matches(expected));
        }
        return IntStream.range(0, held.length)
                .allMatch(i -> held[i].equals(expected[i])
                        || (unfilled.contains(structure.field(i).name())
                                && held[i].equals(structure.field(i).initial())));
    }

    /** A sum does not tell which of its rows are missing. */
    private boolean isAbsentGroup(Object[] group) {
        return omissions.stream().anyMatch(omission -> omission.matches(group));
    }

    private List<Difference> describe(Object[] either, Object @Nullable [] expected, Object @Nullable [] held) {
        Map<String, String> row = new LinkedHashMap<>();
        target.key().forEach(name -> row.put(name, values.of(either, structure.position(name))));
        if (expected == null || held == null) {
            return List.of(new Difference(
                    row, "(row)", expected == null ? "missing" : "present", held == null ? "missing" : "present"));
        }
        return IntStream.range(0, structure.size())
                .filter(i -> !expected[i].equals(held[i]))
                .mapToObj(
                        i -> new Difference(row, structure.field(i).name(), values.of(expected, i), values.of(held, i)))
                .toList();
    }

    /** Document numbers are users' text, and the command is pasted into a shell. */
    private static String options(List<String> where) {
        return where.stream()
                .map(condition -> SAFE_IN_A_SHELL.matcher(condition).matches()
                        ? condition
                        : "'" + condition.replace("'", "'\\''") + "'")
                .map(" --where "::concat)
                .collect(joining());
    }
}
