package io.deltawerk.client.source;

import java.util.List;

/**
 * A DataSource as it is customised now (LBWE).
 *
 * @param version how many field changes it has had
 * @param schemaId the id in front of the records of this version
 * @param pool the fields that can be added without a formula
 */
public record DataSourceState(
        String name,
        String application,
        String description,
        boolean active,
        int version,
        int schemaId,
        List<String> key,
        List<FieldSpec> fields,
        List<FieldSpec> pool) {}
