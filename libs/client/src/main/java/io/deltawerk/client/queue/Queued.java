package io.deltawerk.client.queue;

import io.deltawerk.client.Station;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Postings that lie in Kafka, oldest first.
 *
 * @param notes what was left out, or cannot be seen there
 */
public record Queued(int lanes, List<Entry> entries, List<String> notes) {
    /** {@code luw} is null before the delta queue. */
    public record Entry(Station.Kind station, @Nullable String luw, Posted posting) {}
}
