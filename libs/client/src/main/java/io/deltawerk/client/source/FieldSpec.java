package io.deltawerk.client.source;

import org.jspecify.annotations.Nullable;

/**
 * A field of a DataSource.
 *
 * @param type SAP's dictionary type, such as CHAR or CURR
 * @param length characters, or digits with the decimals
 * @param additive whether before and reverse images negate it
 * @param unit the field that holds its currency or unit
 * @param formula how a user's own field is computed
 */
public record FieldSpec(
        String name,
        String type,
        int length,
        int decimals,
        boolean alpha,
        boolean additive,
        @Nullable String unit,
        @Nullable String formula,
        String text) {}
