package io.deltawerk.client.queue;

import io.deltawerk.client.source.Cut;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subscriber of a DataSource.
 *
 * @param cut what it has confirmed; null until its init is confirmed
 * @param selections the conditions of each of its inits; the loader keeps its own
 */
public record Subscription(
        String dataSource,
        String subscriber,
        @Nullable Cut cut,
        List<List<String>> selections,
        @Nullable Instant confirmedAt) {
    /** The name under which the loader subscribes. */
    public static final String WAREHOUSE = "warehouse";
}
