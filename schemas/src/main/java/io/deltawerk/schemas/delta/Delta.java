package io.deltawerk.schemas.delta;

import java.time.Instant;
import java.util.List;

/**
 * What one posting sent through one DataSource.
 *
 * @param number counts the postings of this DataSource and lane from 1, without gaps
 * @param epoch tells this posting from another with its number, which a restore of the source has undone
 */
public record Delta(int lane, long number, long epoch, String document, Instant time, List<Image> images) {
    /** The same posting with other images. */
    public Delta with(List<Image> others) {
        return new Delta(lane, number, epoch, document, time, others);
    }
}
