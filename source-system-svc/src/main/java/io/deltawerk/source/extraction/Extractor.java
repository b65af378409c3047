package io.deltawerk.source.extraction;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.formula.Formula;
import io.deltawerk.platform.formula.ValueType;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.catalog.Table;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import io.deltawerk.source.document.Document;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a DataSource's rows from a document. V1 and the setup run both use it, so deltas always fit the init. */
public final class Extractor {
    private final DataSource dataSource;
    private final Structure structure;
    private final LuwCodec codec;
    private final List<Table> lineage;
    private final int[] key;
    private final Formula[] formulas;
    private final @Nullable Formula where;
    private final @Nullable Formula negativeWhen;
    private final int[] negated;
    private final int joinedWidth;

    public Extractor(DataSource dataSource) {
        this.dataSource = dataSource;
        structure = dataSource.structure();
        codec = LuwCodec.of(dataSource);
        lineage = dataSource.table().lineage();
        key = structure.positions(dataSource.key());
        joinedWidth =
                lineage.stream().mapToInt(table -> table.structure().size()).sum();
        Formula.Scope scope = new JoinedRow(lineage, dataSource.rules());
        formulas = structure.fields().stream()
                .map(field -> scope.resolve(field.name()).into(field))
                .toArray(Formula[]::new);
        where = condition(dataSource.where(), scope);
        DataSource.Negative negative = dataSource.negative();
        negativeWhen = negative == null ? null : condition(negative.when(), scope);
        negated = structure.positions(structure.fields().stream()
                .filter(field -> field.additive()
                        && negative != null
                        && !negative.except().contains(field.name()))
                .map(Field::name)
                .toList());
    }

    /** A formula over the fields of a DataSource's tables, and over its rules. */
    public static Formula compile(DataSource dataSource, String formula) {
        return Formula.compile(formula, new JoinedRow(dataSource.table().lineage(), dataSource.rules()));
    }

    public DataSource dataSource() {
        return dataSource;
    }

    public LuwCodec codec() {
        return codec;
    }

    /** The images that take the DataSource from one state of a document to another, in key order. */
    public List<Image> imagesBetween(Document before, Document after) {
        List<Image> images = new ArrayList<>();
        Object[] joined = new Object[joinedWidth];
        before.pairRows(after, dataSource.table(), (rowKey, oldRow, newRow) -> {
            Object[] old = extract(before, oldRow, joined);
            Object[] now = extract(after, newRow, joined);
            if (old != null && now != null && !RowKey.of(old, key).equals(RowKey.of(now, key))) {
                // The DataSource's key is wider than the table's, so to a consumer this is another row.
                Image.addBetween(structure, old, null, images);
                Image.addBetween(structure, null, now, images);
            } else {
                Image.addBetween(structure, old, now, images);
            }
        });
        return images;
    }

    private Object @Nullable [] extract(Document document, Object @Nullable [] row, Object[] joined) {
        if (row == null) {
            return null;
        }
        int at = 0;
        for (Table table : lineage) {
            Object[] part = table.index() == dataSource.table().index()
                    ? row
                    : requireNonNull(document.rows(table).get(RowKey.leading(row, table.keyLength())));
            System.arraycopy(part, 0, joined, at, part.length);
            at += part.length;
        }
        if (where != null && !where.holdsFor(joined)) {
            return null;
        }
        Object[] extracted = new Object[formulas.length];
        for (int i = 0; i < extracted.length; i++) {
            try {
                extracted[i] = formulas[i].evaluate(joined);
            } catch (Refusal e) {
                throw new Refusal(
                        e.reason(),
                        ("Cannot compute %s of %s for document %s. %s If its formula is at fault and in "
                                        + "use, run: deltawerk datasource hide %2$s %1$s")
                                .formatted(structure.field(i).name(), dataSource.name(), row[0], e.getMessage()),
                        e);
            }
        }
        if (negativeWhen != null && negativeWhen.holdsFor(joined)) {
            for (int position : negated) {
                extracted[position] = ((BigDecimal) extracted[position]).negate();
            }
        }
        return extracted;
    }

    private static @Nullable Formula condition(@Nullable String text, Formula.Scope scope) {
        return text == null ? null : Formula.compile(text, scope).expect(ValueType.CONDITION);
    }
}
