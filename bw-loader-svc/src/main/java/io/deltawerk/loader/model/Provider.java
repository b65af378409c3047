package io.deltawerk.loader.model;

import io.deltawerk.client.warehouse.Request;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a query reads: a table of the warehouse, a MultiProvider or an InfoSet.
 *
 * @param key what identifies a row, or a group of facts
 * @param holdsSums whether its rows mean something only when they are summed, as facts do
 * @param tables those that it reads
 */
public record Provider(
        String name,
        String noun,
        Structure structure,
        List<String> key,
        boolean holdsSums,
        List<Target> tables,
        Relation relation,
        List<Part> parts) {
    /** One that it is made of. {@code fields} gives the part's field for each that comes from there. */
    public record Part(String name, Map<String, String> fields) {}

    /** Gives SQL that can stand after FROM, with a column for each field. */
    public interface Relation {
        /** {@code tableOf} and {@code keyDate} are SQL too. */
        String sql(Function<Target, String> tableOf, String keyDate);
    }

    public static Provider of(Target table) {
        boolean holdsImages = table.kind() == Target.Kind.WRITE_OPTIMIZED;
        List<Field> own = holdsImages
                ? List.of(
                        Field.number("REQUEST", 18, 0, "Request"),
                        Field.number("RECORD", 18, 0, "Record"),
                        RecordMode.COLUMN)
                : List.of();
        return new Provider(
                table.name(),
                table.noun(),
                new Structure(Stream.concat(own.stream(), table.structure().fields().stream())
                        .toList()),
                holdsImages ? List.of("REQUEST", "RECORD") : table.key(),
                table.layer() == Request.Layer.CUBE,
                List.of(table),
                (tableOf, keyDate) -> tableOf.apply(table),
                List.of());
    }

    /** The table that it is, unless it is made of others. */
    public Optional<Target> table() {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    public Map<String, CubeOptions.Stock> stocks() {
        return table().map(table -> table.cube().stocks()).orElse(Map.of());
    }

    public List<Field> characteristics() {
        return structure.fields().stream().filter(field -> !field.additive()).toList();
    }

    public List<Field> keyFigures() {
        return structure.fields().stream().filter(Field::additive).toList();
    }

    /** With its stocks. */
    public List<String> keyFigureNames() {
        return Stream.concat(keyFigures().stream().map(Field::name), stocks().keySet().stream())
                .toList();
    }

    /** Like its relation, but with one row for each group of facts, and none for a group that sums to nothing. */
    public String rows(Function<Target, String> tableOf, String keyDate) {
        String all = relation.sql(tableOf, keyDate);
        return holdsSums ? "(%s)".formatted(Sql.sums(all + " AS facts", structure)) : all;
    }
}
