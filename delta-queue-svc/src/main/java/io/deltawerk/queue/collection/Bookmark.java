package io.deltawerk.queue.collection;

import io.deltawerk.platform.kafka.Topic;
import java.util.Collections;
import java.util.List;

/**
 * How far the collective run has read a topic.
 *
 * @param taken for each partition, how many postings of the record at its offset are collected already
 * @param postings how many were ever collected from the topic
 */
public record Bookmark(String topic, String topicId, List<Long> offsets, List<Long> taken, long postings) {

    static Bookmark at(Topic topic, List<Long> offsets) {
        return new Bookmark(topic.name(), topic.id(), offsets, Collections.nCopies(topic.lanes(), 0L), 0);
    }

    Bookmark counting(long otherCount) {
        return new Bookmark(topic, topicId, offsets, taken, otherCount);
    }
}
