package io.deltawerk.schemas.catalog;

import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An extractor: one row for each row of a table, with fields of that row and of the rows that own it.
 *
 * @param key the fields that identify a row; the first is the document number
 * @param where a formula that a row must meet to be extracted
 * @param rules formulas for the fields that are not simply copied
 * @param negative which fields are extracted with their sign turned, and when
 */
public record DataSource(
        String name,
        String application,
        String description,
        Table table,
        Structure structure,
        List<String> key,
        @Nullable String where,
        Map<String, String> rules,
        @Nullable Negative negative) {

    public DataSource with(Structure otherFields, Map<String, String> otherRules) {
        return new DataSource(
                name, application, description, table, otherFields, key, where, Map.copyOf(otherRules), negative);
    }

    /** Tables hold returns and credit memos as positive values; extractors deliver them negative. */
    public record Negative(String when, List<String> except) {}
}
