package io.deltawerk.client.queue;

import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.Setup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored range of a delta topic, and for an init or repair a setup table that enters it at its cut.
 *
 * @param where the selection of an init or repair
 * @param inits the subscriber's selections, once this request is confirmed
 * @param notes what was posted but is not in this request, and the command that brings it
 */
public record QueueRequest(
        long id,
        String dataSource,
        String subscriber,
        RequestKind kind,
        List<String> where,
        List<Init> inits,
        Range range,
        @Nullable Setup setup,
        List<String> notes) {
    /**
     * A part of a delta topic.
     *
     * @param endOffsets where it ends in each lane
     * @param upTo a cut that it must not pass
     * @param delivered postings that are known to have entered the topic before its end; one that it lacks is lost
     */
    public record Range(
            Position from,
            List<Long> endOffsets,
            @Nullable Cut upTo,
            @Nullable Cut delivered) {}

    public Position from() {
        return range.from();
    }

    public QueueRequest with(List<Init> otherInits, Range otherRange, @Nullable Setup otherSetup) {
        return new QueueRequest(id, dataSource, subscriber, kind, where, otherInits, otherRange, otherSetup, notes);
    }

    public QueueRequest stored(long storedId, List<String> storedNotes) {
        return new QueueRequest(storedId, dataSource, subscriber, kind, where, inits, range, setup, storedNotes);
    }
}
