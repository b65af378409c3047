package io.deltawerk.platform.kafka;

import java.util.List;

/**
 * A topic with one partition for each lane.
 *
 * @param id changes when the topic is deleted and created again
 */
public record Topic(String name, String id, int lanes) {

    /** Offsets mean nothing in a topic that was created again, or that has lost its end. */
    public boolean stillHas(String storedId, List<Long> storedOffsets, TopicAdmin.End end) {
        return id.equals(storedId) && !end.isBefore(storedOffsets);
    }
}
