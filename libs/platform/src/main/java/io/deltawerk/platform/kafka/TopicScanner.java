package io.deltawerk.platform.kafka;

import io.deltawerk.schemas.Refusal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.springframework.kafka.core.ConsumerFactory;

/** Reads the committed records of offset ranges. There is no consumer group: positions live in PostgreSQL. */
public final class TopicScanner implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final int MAX_IDLE_CONSUMERS = 4;

    /** The offsets of one partition from {@code from} up to, but without, {@code to}. */
    public record Range(int partition, long from, long to) {}

    /** Takes the records of a scan. */
    public interface RecordTaker {
        void take(int partition, long offset, byte[] value);
    }

    private final ConsumerFactory<byte[], byte[]> consumers;
    private final BlockingQueue<Consumer<byte[], byte[]>> idle = new ArrayBlockingQueue<>(MAX_IDLE_CONSUMERS);

    TopicScanner(ConsumerFactory<byte[], byte[]> consumers) {
        this.consumers = consumers;
    }

    /** Each partition's records come in order; the partitions take turns. */
    public void scan(String topic, List<Range> ranges, RecordTaker taker) {
        Map<TopicPartition, Range> open = new HashMap<>();
        ranges.stream()
                .filter(range -> range.from() < range.to())
                .forEach(range -> open.put(new TopicPartition(topic, range.partition()), range));
        if (open.isEmpty()) {
            return;
        }
        Consumer<byte[], byte[]> consumer = Objects.requireNonNullElseGet(idle.poll(), consumers::createConsumer);
        boolean kept = false;
        try {
            consumer.assign(Set.copyOf(open.keySet()));
            open.forEach((partition, range) -> consumer.seek(partition, range.from()));
            read(consumer, open, taker);
            consumer.unsubscribe();
            kept = idle.offer(consumer);
        } catch (OffsetOutOfRangeException e) {
            throw new Refusal(
                    Refusal.Reason.DELTA_EXPIRED,
                    "Cannot read the topic %s: it no longer holds the records at %s."
                            .formatted(topic, e.offsetOutOfRangePartitions()),
                    e);
        } catch (KafkaException e) {
            throw Broker.unavailable(e);
        } finally {
            if (!kept) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        }
    }

    /** Markers and aborted records take offsets too, so a range ends by the consumer's position, not by a record. */
    private static void read(Consumer<byte[], byte[]> consumer, Map<TopicPartition, Range> open, RecordTaker taker) {
        long lastProgressNanos = System.nanoTime();
        while (!open.isEmpty()) {
            var records = consumer.poll(POLL);
            for (TopicPartition partition : records.partitions()) {
                Range range = open.get(partition);
                for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                    if (range != null && record.offset() < range.to()) {
                        taker.take(record.partition(), record.offset(), record.value());
                    }
                }
            }
            List<TopicPartition> finished = open.entrySet().stream()
                    .filter(entry -> consumer.position(entry.getKey(), Broker.PATIENCE)
                            >= entry.getValue().to())
                    .map(Map.Entry::getKey)
                    .toList();
            consumer.pause(finished);
            finished.forEach(open::remove);
            if (!records.nextOffsets().isEmpty()) {
                lastProgressNanos = System.nanoTime();
            } else if (!open.isEmpty() && System.nanoTime() - lastProgressNanos > Broker.PATIENCE.toNanos()) {
                throw new TimeoutException("no records come from " + open.keySet());
            }
        }
    }

    @Override
    public void close() {
        discardIdleConsumers();
    }

    /** They remember topic ids, and would stumble over a topic that is created again. */
    void discardIdleConsumers() {
        for (Consumer<byte[], byte[]> consumer = idle.poll(); consumer != null; consumer = idle.poll()) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
