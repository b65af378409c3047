package io.deltawerk.platform.version;

import io.deltawerk.client.source.FieldChange;
import io.deltawerk.client.source.FieldSpec;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.FieldType;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A DataSource after some field changes. Every service derives it from the same list, and so agrees on its format.
 *
 * @param structures of this version and of each before it, the shipped one first
 */
public record Version(DataSource dataSource, List<FieldChange> changes, List<Structure> structures) {
    public static Version of(DataSource shipped, List<FieldChange> changes) {
        Version version = new Version(shipped, List.of(), List.of(shipped.structure()));
        for (FieldChange change : changes) {
            version = version.after(change);
        }
        return version;
    }

    public Version after(FieldChange change) {
        FieldSpec spec = change.field();
        List<Field> fields = new ArrayList<>(dataSource.structure().fields());
        Map<String, String> rules = new HashMap<>(dataSource.rules());
        if (change.action() == FieldChange.Action.HIDE) {
            // Its rule stays, as other formulas may use it.
            fields.removeIf(field -> field.name().equals(spec.name()));
        } else {
            fields.add(toField(spec));
            if (spec.formula() != null) {
                rules.put(spec.name(), spec.formula());
            }
        }
        Structure structure = new Structure(fields);
        return new Version(
                dataSource.with(structure, rules),
                Stream.concat(changes.stream(), Stream.of(change)).toList(),
                Stream.concat(structures.stream(), Stream.of(structure)).toList());
    }

    public int number() {
        return changes.size();
    }

    /** The first version since which records have always held a field. */
    public int since(String field) {
        int since = number();
        while (since > 0 && structures.get(since - 1).has(field)) {
            since--;
        }
        return since;
    }

    /** Writes this version, and reads the earlier ones too. */
    public LuwCodec codec() {
        return LuwCodec.of(dataSource).alsoReading(structures);
    }

    public static Field toField(FieldSpec spec) {
        return new Field(
                spec.name(),
                FieldType.valueOf(spec.type()),
                spec.length(),
                spec.decimals(),
                spec.alpha(),
                spec.additive(),
                spec.unit(),
                spec.text());
    }

    public static FieldSpec toSpec(Field field, @Nullable String formula) {
        return new FieldSpec(
                field.name(),
                field.type().name(),
                field.length(),
                field.decimals(),
                field.alpha(),
                field.additive(),
                field.unitField(),
                formula,
                field.description());
    }
}
