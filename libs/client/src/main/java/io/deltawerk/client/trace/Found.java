package io.deltawerk.client.trace;

import io.deltawerk.client.http.Coded;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An object of the catalog or the model, or a field as {@code OBJECT.FIELD}.
 *
 * @param changedAt when the warehouse first ran with its present definition; null for what the model does not use
 */
public record Found(
        Type type, String name, String text, @Nullable Instant changedAt) {
    /** Of two that match as well, the earlier is listed first. */
    public enum Type implements Coded {
        CUBE,
        DSO,
        MASTER_DATA,
        MULTIPROVIDER,
        INFOSET,
        QUERY,
        DESTINATION,
        CHAIN,
        DATASOURCE,
        DTP,
        SOURCE,
        APPLICATION,
        TABLE,
        FIELD
    }
}
