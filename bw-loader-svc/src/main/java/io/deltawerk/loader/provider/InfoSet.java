package io.deltawerk.loader.provider;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Maps;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.transform.LookupTable;
import io.deltawerk.loader.transform.Names;
import io.deltawerk.platform.query.Where;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join of providers, built one part at a time. A key figure stays one only while no join can repeat its rows;
 * otherwise it is a plain number, which cannot be summed.
 */
public final class InfoSet {

    /**
     * One more part.
     *
     * @param prefix goes before the name of a field that the InfoSet has already
     * @param on each field of the part, with the InfoSet's that it must equal
     * @param where selects the part's rows before the join
     * @param keyDate for a part with periods: a time characteristic of the InfoSet, a date, or null
     * @param lastDay whether a period stands for its last day
     */
    public record Join(
            Provider part,
            String prefix,
            boolean isOuter,
            Map<String, String> on,
            List<String> where,
            @Nullable String keyDate,
            boolean lastDay) {}

    private final String name;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Set<Target> tables = new LinkedHashSet<>();
    private final List<String> key = new ArrayList<>();

    /** If the first part has periods: the first and the last day of it, and of each part that overlaps it. */
    private final Map<String, String> periods = new LinkedHashMap<>();

    private final List<Provider.Part> parts = new ArrayList<>();
    private Provider.Relation relation;

    public InfoSet(String name, Provider first) {
        this.name = name;
        first.structure().fields().forEach(field -> fields.put(field.name(), field));
        tables.addAll(first.tables());
        key.addAll(first.key());
        relation = first::rows;
        parts.add(new Provider.Part(first.name(), Maps.toMap(first.structure().names(), field -> field)));
        if (LookupTable.hasPeriods(first.structure(), first.key())) {
            periods.put(LookupTable.FROM, LookupTable.TO);
        }
    }

    public void join(Join join) {
        Provider part = join.part();
        Structure left = structure();
        Structure right = part.structure();
        String equal = join.on().entrySet().stream()
                .map(pair -> equal(Names.field(left, pair.getValue()), Names.field(right, pair.getKey())))
                .collect(joining(" AND "));
        boolean hasPeriods = LookupTable.hasPeriods(right, part.key());
        if (!hasPeriods && join.keyDate() != null) {
            throw Refusal.badInput(
                    "%s has no periods: its key does not end in DATETO. Remove 'key-date'.".formatted(part.name()));
        }
        boolean overlaps = hasPeriods && join.keyDate() == null && !periods.isEmpty();
        String overlap = overlap();
        UnaryOperator<String> timely = !hasPeriods ? today -> "" : overlaps ? today -> overlap : holdsOn(join, left);
        List<String> rightKey = part.key().subList(0, part.key().size() - (hasPeriods && !overlaps ? 1 : 0));
        boolean findsOne = join.on().keySet().containsAll(rightKey);
        boolean isFoundOnce = join.on().values().containsAll(key);

        if (!findsOne) {
            fields.replaceAll((unused, field) -> field.withAdditive(false));
        }

        Map<String, String> names = new LinkedHashMap<>();
        right.names().forEach(field -> names.put(field, left.has(field) ? join.prefix() + "_" + field : field));
        List<String> columns = new ArrayList<>(
                left.names().stream().map(field -> "l." + Sql.name(field)).toList());
        for (Field field : right.fields()) {
            Field named = field.named(requireNonNull(names.get(field.name())))
                    .withUnit(names.get(field.unitField()))
                    .withAdditive(field.additive() && isFoundOnce);
            if (fields.put(named.name(), named) != null) {
                throw Refusal.badInput("The field %s would come twice. Give this part another name with 'as'."
                        .formatted(named.name()));
            }
            String column = "r." + Sql.name(field.name());
            columns.add((join.isOuter() ? "coalesce(%s, %s)".formatted(column, Sql.literal(field.initial())) : column)
                    + " AS " + Sql.name(named.name()));
        }
        if (!findsOne) {
            if (isFoundOnce && !join.isOuter()) {
                key.clear();
            }
            part.key().forEach(field -> key.add(join.on().getOrDefault(field, requireNonNull(names.get(field)))));
        }
        tables.addAll(part.tables());
        parts.add(new Provider.Part(part.name(), ImmutableBiMap.copyOf(names).inverse()));
        if (overlaps) {
            periods.put(requireNonNull(names.get(LookupTable.FROM)), requireNonNull(names.get(LookupTable.TO)));
        }
        // Where a DSO's periods overlap, a day belongs to the one that ends first.
        String lastEnd = hasPeriods && !overlaps
                ? ", lag(dateto) OVER (PARTITION BY %s ORDER BY dateto) AS \"last end\"".formatted(Sql.names(rightKey))
                : "";
        String before = Where.spelled(Selection.parse(join.where(), right));
        Provider.Relation earlier = relation;
        relation = (tableOf, today) ->
                "(SELECT %s FROM %s AS l %s JOIN (SELECT *%s FROM %s AS part WHERE %s) AS r ON %s%s)"
                        .formatted(
                                String.join(", ", columns),
                                earlier.sql(tableOf, today),
                                join.isOuter() ? "LEFT" : "INNER",
                                lastEnd,
                                part.rows(tableOf, today),
                                before,
                                equal,
                                timely.apply(today));
    }

    /** {@code where} selects among the joined rows. */
    public Provider finish(List<String> where) {
        String after = Where.spelled(Selection.parse(where, structure()));
        Provider.Relation joined = relation;
        return new Provider(
                name,
                "InfoSet",
                structure(),
                key.stream().distinct().toList(),
                false,
                List.copyOf(tables),
                (tableOf, today) ->
                        "(SELECT * FROM %s AS joined WHERE %s)".formatted(joined.sql(tableOf, today), after),
                List.copyOf(parts));
    }

    private Structure structure() {
        return new Structure(List.copyOf(fields.values()));
    }

    private static String equal(Field left, Field right) {
        if (!left.takesValuesOf(right) && !right.takesValuesOf(left)) {
            throw Refusal.badInput(
                    "%s and %s have different types, so equal values could look different. Give both one InfoObject."
                            .formatted(left.name(), right.name()));
        }
        return Sql.keyPart("l.", left) + " = " + Sql.keyPart("r.", right);
    }

    private String overlap() {
        return periods.entrySet().stream()
                .map(period -> " AND coalesce(l.%s <= r.dateto, true) AND coalesce(r.datefrom <= l.%s, true)"
                        .formatted(Sql.name(period.getKey()), Sql.name(period.getValue())))
                .collect(joining());
    }

    private static UnaryOperator<String> holdsOn(Join join, Structure left) {
        Field from = join.part().structure().field(LookupTable.FROM);
        String given = join.keyDate();
        String day = given == null
                ? null
                : given.matches("\\d.*")
                        ? Sql.literal(from.parse(given))
                        : TimeGrains.day(
                                Names.field(left, given.toUpperCase(Locale.ROOT)),
                                "l." + Sql.name(given),
                                join.lastDay());
        return today -> " AND %s BETWEEN %s AND r.dateto AND coalesce(%1$s > r.\"last end\", true)"
                .formatted(requireNonNullElse(day, today), Sql.keyPart("r.", from));
    }
}
