package io.deltawerk.platform.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.deltawerk.schemas.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Moves work from a database into Kafka exactly once. Kafka's commit decides, and the database follows it:
 *
 * <ol>
 *   <li>{@link #send} the records, and {@link #prepare} a receipt;
 *   <li>store the receipt, with what it stands for;
 *   <li>{@link #commit};
 *   <li>mark the work as done, and remove the receipt.
 * </ol>
 *
 * After any failure, close this handover. Its successor fences it, finds the stored receipt, and asks {@link
 * #wasCommitted} whether to take the last step or to start again.
 */
public final class Handover implements AutoCloseable {

    /** One record of a transaction. It can be read if, and only if, the transaction was committed. */
    public record Receipt(String topic, int partition, long offset) {

        /** Reads the columns {@code receipt_topic}, {@code receipt_partition} and {@code receipt_offset}. */
        public static Receipt of(ResultSet row) throws SQLException {
            return new Receipt(
                    row.getString("receipt_topic"), row.getInt("receipt_partition"), row.getLong("receipt_offset"));
        }
    }

    private final Producer<byte[], byte[]> producer;
    private final TopicScanner scanner;
    private final TopicAdmin topics;
    private final Clock clock;
    private final long timesCreatedAgain;
    private final List<Future<RecordMetadata>> unanswered = new ArrayList<>();
    private @Nullable Future<RecordMetadata> witness;

    Handover(Producer<byte[], byte[]> producer, TopicScanner scanner, TopicAdmin topics, Clock clock) {
        this.clock = clock;
        this.topics = topics;
        this.timesCreatedAgain = topics.timesCreatedAgain();
        this.producer = producer;
        this.scanner = scanner;
        try {
            producer.initTransactions();
        } catch (KafkaException e) {
            producer.close(Duration.ZERO);
            throw Broker.unavailable(e);
        }
    }

    /** A producer remembers topic ids and sequence numbers, and stumbles over a topic that was created again. */
    public boolean isOutdated() {
        return topics.timesCreatedAgain() != timesCreatedAgain;
    }

    /** The record's offset can be had after {@link #awaitSent}. */
    public LongSupplier send(String topic, int partition, byte[] value) {
        return send(topic, partition, null, value);
    }

    public LongSupplier send(String topic, int partition, byte @Nullable [] key, byte @Nullable [] value) {
        try {
            if (witness == null) {
                producer.beginTransaction();
            }
            Future<RecordMetadata> reply =
                    producer.send(new ProducerRecord<>(topic, partition, clock.millis(), key, value));
            witness = requireNonNullElse(witness, reply);
            unanswered.add(reply);
            if (reply.isDone()) {
                // Without metadata every send would wait for its own time-out.
                Broker.await(reply);
            }
            return () -> Broker.await(reply).offset();
        } catch (KafkaException e) {
            throw Broker.unavailable(e);
        }
    }

    /** Waits until Kafka holds the records that were sent. The transaction stays open. */
    public void awaitSent() {
        if (!unanswered.isEmpty()) {
            producer.flush();
            unanswered.forEach(Broker::await);
            unanswered.clear();
        }
    }

    /** At least one record must have been sent. */
    public Receipt prepare() {
        awaitSent();
        RecordMetadata first = Broker.await(requireNonNull(witness));
        return new Receipt(first.topic(), first.partition(), first.offset());
    }

    public void commit() {
        try {
            producer.commitTransaction();
            witness = null;
        } catch (KafkaException e) {
            throw Broker.unavailable(e);
        }
    }

    public boolean wasCommitted(Receipt receipt) {
        // A Kafka that was restored may end before the receipt, and a scan would wait for it in vain.
        if (!topics.reaches(receipt)) {
            return false;
        }
        AtomicBoolean found = new AtomicBoolean();
        TopicScanner.Range range = new TopicScanner.Range(receipt.partition(), receipt.offset(), receipt.offset() + 1);
        try {
            scanner.scan(receipt.topic(), List.of(range), (partition, offset, value) -> found.set(true));
        } catch (Refusal e) {
            // With the record gone, sending again is the safe side: readers skip a number that they have seen.
            if (e.reason() != Refusal.Reason.DELTA_EXPIRED) {
                throw e;
            }
        }
        return found.get();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
