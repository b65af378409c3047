package io.deltawerk.schemas.delta;

import java.time.Instant;
import java.util.List;

/**
 * What one posting sent through one DataSource.
 *
 * @param number counts the postings of this DataSource and lane from 1, without gaps
 */
public record Delta(int lane, long number, String document, Instant time, List<Image> images) {
    /** The same posting with other images. */
    public Delta with(List<Image> others) {
        return new Delta(lane, number, document, time, others);
    }
}
