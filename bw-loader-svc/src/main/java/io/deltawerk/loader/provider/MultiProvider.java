package io.deltawerk.loader.provider;

import static java.util.stream.Collectors.joining;

import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.transform.Names;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.FieldType;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The union of providers. A part that lacks a field has it empty. */
public final class MultiProvider {
    private static final Field PART = Field.text("INFOPROV", 50, "Provider");

    /** {@code sources} gives the part's field for each of the union's that goes by another name there. */
    public record Part(Provider provider, Map<String, String> sources) {}

    private final List<Part> parts = new ArrayList<>();
    private final Map<String, Field> fields = new LinkedHashMap<>();

    private MultiProvider(List<Part> given) {
        given.forEach(part -> parts.add(new Part(part.provider(), new HashMap<>(part.sources()))));
        fields.put(PART.name(), PART);
    }

    public static Provider of(String name, List<Part> parts, List<String> characteristics, List<String> keyFigures) {
        MultiProvider union = new MultiProvider(parts);
        characteristics.stream().filter(field -> !field.equals(PART.name())).forEach(field -> union.add(field, false));
        List<Field> summed = keyFigures.stream().map(union::keyFigure).toList();
        List<String> key = List.copyOf(union.fields.keySet());
        Structure structure = new Structure(
                Stream.concat(union.fields.values().stream(), summed.stream()).toList());
        for (Part part : parts) {
            part.sources().forEach((field, source) -> {
                Names.field(structure, field);
                Names.field(part.provider().structure(), source);
            });
        }
        return new Provider(
                name,
                "MultiProvider",
                structure,
                key,
                true,
                parts.stream()
                        .flatMap(part -> part.provider().tables().stream())
                        .distinct()
                        .toList(),
                (tableOf, keyDate) -> union.parts.stream()
                        .map(part -> "SELECT %s FROM %s AS part"
                                .formatted(
                                        structure.fields().stream()
                                                .map(field -> column(part, field) + " AS " + Sql.name(field.name()))
                                                .collect(joining(", ")),
                                        part.provider().relation().sql(tableOf, keyDate)))
                        .collect(joining(" UNION ALL ", "(", ")")),
                union.parts.stream()
                        .map(part -> new Provider.Part(
                                part.provider().name(),
                                structure.names().stream()
                                        .flatMap(field ->
                                                sourceOf(part, field).map(own -> Map.entry(field, own.name())).stream())
                                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))))
                        .toList());
    }

    private void add(String name, boolean isUnit) {
        if (!isUnit || !fields.containsKey(name)) {
            fields.put(name, common(name, false).withUnit(null));
        }
    }

    /** In every part, its unit comes from the field that is its unit there. */
    private Field keyFigure(String name) {
        Field common = common(name, true);
        String unit = null;
        for (Part part : parts) {
            String own = sourceOf(part, name).map(Field::unitField).orElse(null);
            if (own == null) {
                continue;
            }
            if (unit == null) {
                unit = part.sources().entrySet().stream()
                        .filter(each -> each.getValue().equals(own))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(own);
            }
            String taken = part.sources().putIfAbsent(unit, own);
            if (taken != null && !taken.equals(own)) {
                throw Refusal.badInput(
                        "In %s, %s is in %s, but its unit %s stands for %s. Leave one key figure out, or translate it."
                                .formatted(part.provider().name(), name, own, unit, taken));
            }
        }
        if (unit != null) {
            add(unit, true);
        }
        return common.withUnit(unit).withRoomForSums();
    }

    /** The field that takes the values of all parts. */
    private Field common(String name, boolean isKeyFigure) {
        List<Field> all = parts.stream()
                .flatMap(part -> sourceOf(part, name).stream())
                .map(field -> field.kind() == FieldType.Kind.NUMBER ? field.withRoomForSums() : field)
                .toList();
        if (all.isEmpty()) {
            throw Names.unknown(
                    "field",
                    name,
                    parts.stream()
                            .flatMap(part -> part.provider().structure().names().stream())
                            .distinct()
                            .toList());
        }
        if (all.stream().anyMatch(field -> field.additive() != isKeyFigure)) {
            throw Refusal.badInput("%s is %s key figure in one of the parts. List it under the other heading."
                    .formatted(name, isKeyFigure ? "no" : "a"));
        }
        return all.stream()
                .filter(widest -> all.stream().allMatch(widest::takesValuesOf))
                .findFirst()
                .orElseThrow(() -> Refusal.badInput(
                        "%s has different types in the parts. Give it one, as an InfoObject.".formatted(name)))
                .named(name);
    }

    private static Optional<Field> sourceOf(Part part, String name) {
        Structure own = part.provider().structure();
        return Optional.of(part.sources().getOrDefault(name, name))
                .filter(own::has)
                .map(own::field);
    }

    private static String column(Part part, Field field) {
        return field.equals(PART)
                ? Sql.typed(field, part.provider().name())
                : sourceOf(part, field.name())
                        .map(own -> Sql.name(own.name()))
                        .orElse(Sql.typed(field, field.initial()));
    }
}
