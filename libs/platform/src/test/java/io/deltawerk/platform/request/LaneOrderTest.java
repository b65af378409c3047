package io.deltawerk.platform.request;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LaneOrderTest {
    private static final int POSTINGS = 200;

    /** Requests over a topic with disorder and duplicates, with room for only a few early arrivals. */
    @Test
    void everyNumberComesOnceAndInOrderHoweverTheTopicIsCut() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<Long> topic =
                    new ArrayList<>(LongStream.rangeClosed(1, POSTINGS).boxed().toList());
            random.ints(20, 1, POSTINGS).forEach(again -> topic.add(random.nextInt(topic.size()), (long) again));
            for (int swaps = random.nextInt(100); swaps > 0; swaps--) {
                Collections.swap(topic, random.nextInt(topic.size()), random.nextInt(topic.size()));
            }
            Subscriber subscriber = new Subscriber(topic, 1 + random.nextInt(30));
            for (int end = 0; end < topic.size(); end += 1 + random.nextInt(60)) {
                long upTo = random.nextBoolean() ? Long.MAX_VALUE : subscriber.received.size() + random.nextInt(10);
                subscriber.request(end, upTo);
                List<Long> arrived = topic.subList(0, end);
                assertThat(subscriber.received)
                        .as("seed %d, end %d", seed, end)
                        .isEqualTo(LongStream.rangeClosed(1, upTo)
                                .boxed()
                                .takeWhile(arrived::contains)
                                .toList());
            }
            subscriber.request(topic.size(), Long.MAX_VALUE);
            assertThat(subscriber.received)
                    .as("seed %d", seed)
                    .hasSize(POSTINGS)
                    .isSorted();
            assertThat(subscriber.offset).isEqualTo(topic.size());
        }
    }

    @Test
    void aMissingNumberHoldsTheLaterOnesInTheTopic() {
        Subscriber subscriber = new Subscriber(List.of(1L, 3L, 4L), 100);
        subscriber.request(3, Long.MAX_VALUE);
        assertThat(subscriber.received).containsExactly(1L);
        assertThat(subscriber.offset).isEqualTo(1);
    }

    private static final class Subscriber {
        final List<Long> received = new ArrayList<>();
        final List<Long> topic;
        final int room;
        long offset;

        Subscriber(List<Long> topic, int room) {
            this.topic = topic;
            this.room = room;
        }

        void request(int end, long upTo) {
            LaneOrder order;
            do {
                order = new LaneOrder(received.size(), upTo, room, delta -> received.add(delta.number()));
                for (long at = offset; at < end; at++) {
                    order.offer(new EncodedDelta(0, topic.get((int) at), 1, 1, new byte[1]), at);
                }
                offset = order.resumeOffset(end);
            } while (order.mayGoOn());
        }
    }
}
