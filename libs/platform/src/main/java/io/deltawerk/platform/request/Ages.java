package io.deltawerk.platform.request;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.deltawerk.client.queue.Position;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.kafka.TopicPeek;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Topics;
import io.deltawerk.schemas.delta.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * When the oldest posting that waits in a topic was posted. A status must answer while Kafka does not, so a lookup that
 * takes long ends in the background, and is known to the next call.
 */
public final class Ages {
    private static final Logger LOG = LoggerFactory.getLogger(Ages.class);
    private static final Duration PATIENCE = Duration.ofMillis(150);

    private final Broker broker;
    private final Cache<List<Object>, Instant> known =
            CacheBuilder.newBuilder().maximumSize(1_000).build();
    private final Semaphore free = new Semaphore(1);

    public Ages(Broker broker) {
        this.broker = broker;
    }

    /** In an extraction queue or an update queue. {@code taken} postings of the record at each offset are gone. */
    public Optional<Instant> inQueue(String topic, List<Long> offsets, List<Long> taken) {
        return oldest(
                topic,
                List.of(offsets, taken),
                (peek, lane) -> peek.first(lane, offsets.get(lane)).map(entry -> {
                    Update update = UpdateCodec.decode(entry.value())
                            .get(
                                    entry.offset() == offsets.get(lane)
                                            ? taken.get(lane).intValue()
                                            : 0);
                    return Heading.timeOf(update);
                }));
    }

    /** In a delta queue, for a subscriber at this position. */
    public Optional<Instant> after(String dataSource, Position position, Supplier<LuwCodec> codec) {
        return oldest(Topics.delta(dataSource), position, (peek, lane) -> {
            long taken = position.cut().number(lane);
            Predicate<TopicPeek.Entry> beginsEarlier =
                    entry -> Heading.ofRecord(entry.value()).first().number() <= taken;
            Optional<TopicPeek.Entry> next = peek.first(lane, position.offsets().get(lane));
            if (next.filter(beginsEarlier).isPresent()) {
                // An init covers postings that entered the topic after it.
                TopicPeek.Entry last =
                        peek.last(lane, next.get().offset(), beginsEarlier).orElse(next.get());
                Optional<EncodedDelta> within = codec.get().split(last.value()).stream()
                        .filter(delta -> delta.number() > taken)
                        .findFirst();
                if (within.isPresent()) {
                    return Optional.of(Heading.of(within.get()).time());
                }
                next = peek.first(lane, last.offset() + 1);
            }
            return next.map(entry -> Heading.ofRecord(entry.value()).first().time());
        });
    }

    private Optional<Instant> oldest(
            String topic, Object place, BiFunction<TopicPeek, Integer, Optional<Instant>> ofLane) {
        List<Object> key = List.of(topic, place);
        if (known.getIfPresent(key) == null && free.tryAcquire()) {
            Futures.succeedsWithin(
                    CompletableFuture.runAsync(() -> {
                        try {
                            broker.peek(topic)
                                    .flatMap(peek -> IntStream.range(
                                                    0, peek.topic().lanes())
                                            .boxed()
                                            .flatMap(lane -> ofLane.apply(peek, lane).stream())
                                            .min(Comparator.naturalOrder()))
                                    .ifPresent(time -> known.put(key, time));
                        } catch (RuntimeException e) {
                            LOG.debug("The age of what waits in {} stays unknown", topic, e);
                        } finally {
                            free.release();
                        }
                    }),
                    PATIENCE);
        }
        return Optional.ofNullable(known.getIfPresent(key));
    }
}
