package io.deltawerk.schemas.delta;

import java.util.List;

/**
 * One posting on its way to the delta queues: the entry of an outbox, an extraction queue or an update queue.
 *
 * @param parts one for each DataSource that the posting sent images through
 */
public record Update(String document, List<Part> parts) {

    /** A posting whose images take more is refused, so that every posting fits into one Kafka record. */
    public static final int MAX_BYTES = 32 << 20;

    /** The delta of one DataSource, or the sums for one statistics table. */
    public record Part(String name, int schemaId, EncodedDelta delta) {}

    /** All parts are of one document, and so of one lane. */
    public int lane() {
        return parts.get(0).delta().lane();
    }

    public int sizeInBytes() {
        int size = 0;
        for (Part part : parts) {
            size += part.delta().bytes().length;
        }
        return size;
    }
}
