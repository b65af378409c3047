package io.deltawerk.client.warehouse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a clean-up removed, or would remove, from each PSA and target. */
public record CleanUp(List<Part> parts) {
    /**
     * One PSA, DSO or cube.
     *
     * @param requests how many left the log
     * @param bytes of their packages in the PSA or the change log
     * @param note why requests that are old enough stay
     */
    public record Part(
            String name,
            Request.Layer layer,
            long requests,
            long bytes,
            @Nullable String note) {}
}
