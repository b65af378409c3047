package io.deltawerk.client.reporting;
import java.util.Map;

import java.util.List;

/**
 * A provider or a saved query.
 *
 * @param variables of a saved query, each with its default if it has one
 * @param texts what each field of the provider means
 * @param units its fields that hold currencies and units
 */
public record Queryable(
        String name, String kind, List<String> characteristics, List<String> keyFigures, List<String> variables, Map<String, String> texts, List<String> units) {}
