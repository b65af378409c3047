package io.deltawerk.source.tables;

import io.deltawerk.client.source.FieldChange;
import java.util.List;

/** What users have made of a DataSource (LBWE). */
public record Definition(boolean active, List<FieldChange> changes) {
    static final Definition SHIPPED = new Definition(true, List.of());
}
