package io.deltawerk.client.queue;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.source.Cut;
import java.util.List;

/**
 * How far a subscriber has come.
 *
 * @param epoch the source's, in which the cut's numbers are meant
 * @param topicId tells the topic from a later one of the same name, in which the offsets would mean nothing
 * @param offsets for each lane, a Kafka offset before which no posting after the cut lies
 */
public record Position(Cut cut, long epoch, String topicId, List<Long> offsets) {
    public Position {
        requireNonNull(topicId, "'topicId' is missing");
        if (offsets.size() != cut.lanes()) {
            throw new IllegalArgumentException("a position has one offset for each number of its cut");
        }
    }

    /** The same offsets serve any later cut. */
    public Position at(Cut later, long itsEpoch) {
        return new Position(later, itsEpoch, topicId, offsets);
    }
}
