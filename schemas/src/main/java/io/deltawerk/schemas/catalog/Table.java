package io.deltawerk.schemas.catalog;

import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An application table. Its key fields come first, and begin with the key of its parent.
 *
 * @param index its place in {@link Application#tables()}, where parents come before their children
 * @param parent the table whose rows own this one's; null for the document header
 * @param aliases other names of fields, such as their CDS names, in upper case
 */
public record Table(
        String name,
        int index,
        @Nullable Table parent,
        int keyLength,
        Structure structure,
        Map<String, String> aliases) {

    public List<String> key() {
        return structure.names().subList(0, keyLength);
    }

    /** The field with this technical or CDS name, in any letter case. */
    public Optional<Field> findField(String anyName) {
        int position = find(anyName);
        return position < 0 ? Optional.empty() : Optional.of(structure.field(position));
    }

    /** The position of that field, or -1. */
    public int find(String anyName) {
        int exact = structure.find(anyName);
        if (exact >= 0) {
            return exact;
        }
        String upper = anyName.toUpperCase(Locale.ROOT);
        return structure.find(aliases.getOrDefault(upper, upper));
    }

    /** The header first, this table last. */
    public List<Table> lineage() {
        List<Table> lineage = new ArrayList<>(parent == null ? List.of() : parent.lineage());
        lineage.add(this);
        return lineage;
    }
}
