package io.deltawerk.client.reporting;

import java.util.List;
import java.util.Map;

/**
 * A provider or a saved query.
 *
 * @param variables of a saved query, each with its default if it has one
 * @param texts what each field of the provider means
 * @param units the field that holds each key figure's currency or unit; empty for one without
 */
public record Queryable(
        String name,
        String kind,
        List<String> characteristics,
        List<String> keyFigures,
        List<String> variables,
        Map<String, String> texts,
        Map<String, String> units) {}
