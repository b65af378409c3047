package io.deltawerk.loader.trace;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import io.deltawerk.client.trace.DocumentTrace;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.errorstack.Corrections;
import io.deltawerk.loader.load.Passages;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.table.Slot;
import io.deltawerk.loader.transform.Trace;
import io.deltawerk.platform.query.Where;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Records;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the targets hold of one document. Facts do not name their documents, so a cube's share follows from its rules.
 */
final class Holdings {
    /** A cube has no index on its characteristics, so its sums are read only while that is quick. */
    private static final long MOST_BYTES_SUMMED = 32 << 20;

    private static final int MOST_ROWS = 200;

    private final Transaction tx;
    private final Passages passages;
    private final String document;

    Holdings(Transaction tx, Passages passages, String document) {
        this.tx = tx;
        this.passages = passages;
        this.document = document;
    }

    /**
     * {@code ofPsa} gives the document's rows for a flow that reads the PSA, and {@code doubts} why they may be off.
     */
    List<DocumentTrace.Holding> of(
            List<Flow> flows, Function<Flow, List<Image>> ofPsa, Function<Flow, Optional<String>> doubts) {
        Map<String, List<Object[]>> passedOn = new HashMap<>();
        List<DocumentTrace.Holding> holdings = new ArrayList<>();
        for (Flow flow : flows) {
            Target target = flow.target();
            boolean isByDocument = target.isStandardDso()
                    && flow.lineage().allMatch(each -> each.route().keepsDocuments());
            List<Object[]> own = isByDocument
                    ? stored(flow, List.of(List.of(Selection.anyOf(target.key().get(0), List.of(document)))))
                    : made(
                            flow,
                            flow.readsPsa()
                                    ? ofPsa.apply(flow)
                                    : passedOn.getOrDefault(flow.input(), List.of()).stream()
                                            .map(row -> new Image(RecordMode.NEW, row))
                                            .toList());
            passedOn.put(flow.name(), own);
            List<Object[]> shown = target.layer() == Request.Layer.CUBE
                    ? summed(target, own)
                    : isByDocument || !target.isStandardDso() || own.isEmpty()
                            ? own
                            : stored(flow, conditions(target, own));
            holdings.add(describe(
                    flow,
                    shown.subList(0, Math.min(shown.size(), MOST_ROWS)),
                    shown.size() > MOST_ROWS
                            ? "Only the first %d rows are shown.".formatted(MOST_ROWS)
                            : isByDocument ? null : doubts.apply(flow).orElse(null)));
        }
        return holdings;
    }

    private List<Object[]> made(Flow flow, List<Image> rows) {
        if (rows.isEmpty() || Applied.of(tx, flow.name()).numbers().isEmpty()) {
            return List.of();
        }
        Delta posting = Corrections.of(tx, flow).apply(new Delta(0, 0, 0, document, Instant.EPOCH, rows));
        return passages.mapper(tx, flow.route(), false).map(List.of(posting), Trace.NONE).stream()
                .flatMap(outcome -> Stream.ofNullable(outcome.made()))
                .flatMap(delta -> delta.images().stream())
                .filter(image -> !image.mode().cancels())
                .map(Image::row)
                .toList();
    }

    private List<Object[]> stored(Flow flow, List<List<String>> selections) {
        Target dso = flow.target();
        Slot slot = Slot.of(tx, flow.name());
        return read(
                "SELECT %s FROM %s WHERE %s AND (%s) ORDER BY %s"
                        .formatted(
                                Sql.names(dso.structure().names()),
                                slot.table(),
                                slot.condition(),
                                anyOf(selections, dso),
                                Sql.names(dso.key())),
                dso);
    }

    private DocumentTrace.Holding describe(Flow flow, List<Object[]> rows, @Nullable String note) {
        Target target = flow.target();
        Structure structure = target.structure();
        String table = Sql.publicTable(target.name());
        boolean hasTotals = target.layer() == Request.Layer.CUBE
                && !rows.isEmpty()
                && tx.bytesOf(table) <= MOST_BYTES_SUMMED
                && Archives.of(tx, target.name()).isEmpty();
        Map<RowKey, Object[]> totals = new HashMap<>();
        if (hasTotals) {
            read(
                            Sql.sums(
                                    "(SELECT * FROM %s WHERE %s) AS facts"
                                            .formatted(table, anyOf(conditions(target, rows), target)),
                                    structure),
                            target)
                    .forEach(row -> totals.put(keyOf(target, row), row));
        }
        return new DocumentTrace.Holding(
                flow.name(),
                target.name(),
                target.layer(),
                target.key(),
                Records.numbersOf(structure),
                rows.stream()
                        .map(row -> {
                            Map<String, String> sums = null;
                            if (hasTotals) {
                                sums = Records.of(
                                        structure, totals.getOrDefault(keyOf(target, row), structure.initialRow()));
                                sums.keySet().removeAll(target.key());
                            }
                            return new DocumentTrace.Row(Records.of(structure, row), conditionsOf(target, row), sums);
                        })
                        .toList(),
                note);
    }

    private List<Object[]> read(String sql, Target target) {
        List<Object[]> rows = new ArrayList<>();
        tx.stream(sql, List.of(), row -> rows.add(Sql.row(row, 1, target.structure())));
        return rows;
    }

    private static List<Object[]> summed(Target cube, List<Object[]> facts) {
        Map<RowKey, Object[]> groups = new TreeMap<>();
        facts.forEach(fact -> groups.merge(keyOf(cube, fact), fact.clone(), (sums, more) -> {
            for (int i = cube.key().size(); i < sums.length; i++) {
                sums[i] = ((BigDecimal) sums[i]).add((BigDecimal) more[i]);
            }
            return sums;
        }));
        return List.copyOf(groups.values());
    }

    private static RowKey keyOf(Target target, Object[] row) {
        return RowKey.of(row, target.structure().positions(target.key()));
    }

    private static List<List<String>> conditions(Target target, List<Object[]> rows) {
        return rows.stream()
                .limit(MOST_ROWS)
                .map(row -> conditionsOf(target, row))
                .distinct()
                .toList();
    }

    private static List<String> conditionsOf(Target target, Object[] row) {
        Structure structure = target.structure();
        return target.key().stream()
                .flatMap(field -> Selection.of(
                        structure.field(field),
                        ImmutableRangeSet.of(Range.singleton(Selection.key(row[structure.position(field)]))))
                        .stream())
                .toList();
    }

    private static String anyOf(List<List<String>> selections, Target target) {
        return selections.stream()
                .map(where -> "(%s)".formatted(Where.spelled(Selection.parse(where, target.structure()))))
                .collect(joining(" OR "));
    }
}
