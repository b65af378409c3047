package io.deltawerk.client.source;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A field to add to a DataSource: by its name alone from the pool, or with a formula as a user's own. What is null
 * follows from the formula.
 */
public record NewField(
        String name,
        @Nullable String formula,
        @Nullable Integer length,
        @Nullable Integer decimals,
        @Nullable Boolean additive,
        @Nullable String unit,
        @Nullable String text) {
    public NewField {
        requireNonNull(name, "'name' is missing");
    }

    public static NewField fromPool(String name) {
        return computed(name, null);
    }

    public static NewField computed(String name, @Nullable String formula) {
        return new NewField(name, formula, null, null, null, null, null);
    }
}
