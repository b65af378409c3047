package io.deltawerk.client.queue;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What one posting sent through one DataSource.
 *
 * @param numbers the fields that hold numbers
 * @param images at most the first {@link #MOST_IMAGES} of the {@code imageCount} that it has
 */
public record Posted(
        String dataSource,
        int lane,
        long number,
        String document,
        Instant postedAt,
        List<String> key,
        List<String> numbers,
        int imageCount,
        List<Row> images) {
    public static final int MOST_IMAGES = 200;

    /**
     * One image.
     *
     * @param kind new, before, after, reverse or reversal
     * @param changed in a before image and its after image: the fields that differ, each with its true value before
     */
    public record Row(String kind, Map<String, String> values, Map<String, String> changed) {}
}
