package io.deltawerk.client.queue;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A logical unit of work in a delta queue. {@code at} is when it was posted or collected. */
public record Luw(String name, Instant at, long postings) {
    /** Newest first. {@code next} gives the page after it; null at the end. */
    public record Page(List<Luw> luws, @Nullable String next) {}
}
