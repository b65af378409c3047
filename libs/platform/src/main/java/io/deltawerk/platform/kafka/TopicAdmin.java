package io.deltawerk.platform.kafka;

import static java.util.Objects.requireNonNull;

import io.deltawerk.schemas.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Creates and measures the queue topics, and deletes their old records. Kafka's own retention is off in them. */
public final class TopicAdmin {
    private static final Duration POLL_PAUSE = Duration.ofMillis(2);
    private static final int SEGMENT_BYTES = 128 << 20;

    private final Supplier<Admin> admin;

    private final Runnable whenCreatedAgain;
    private final Map<String, String> ids = new ConcurrentHashMap<>();

    private final AtomicLong createdAgain = new AtomicLong();

    TopicAdmin(Supplier<Admin> admin, Runnable whenCreatedAgain) {
        this.whenCreatedAgain = whenCreatedAgain;
        this.admin = admin;
    }

    /** The topic, which is created if it is missing. */
    public Topic open(String name, int lanes) {
        TopicDescription found = describe(name);
        if (found == null) {
            create(name, lanes);
            awaitMetadata("creating " + name, () -> describe(name) != null);
            found = requireNonNull(describe(name));
        }
        if (found.partitions().size() != lanes) {
            throw Refusal.conflict(("Cannot use the topic %s: it has %d partitions, and this landscape has %d lanes. "
                            + "Give each landscape a Kafka of its own, and never add partitions.")
                    .formatted(name, found.partitions().size(), lanes));
        }
        String id = found.topicId().toString();
        String known = ids.put(name, id);
        if (known != null && !known.equals(id)) {
            createdAgain.incrementAndGet();
            whenCreatedAgain.run();
        }
        return new Topic(name, id, lanes);
    }

    /**
     * The offsets up to which a topic can be read.
     *
     * @param blocked whether a transaction that stays open hides records behind them
     */
    public record End(List<Long> offsets, boolean blocked) {

        public boolean isBefore(List<Long> others) {
            return IntStream.range(0, offsets.size()).anyMatch(lane -> offsets.get(lane) < others.get(lane));
        }
    }

    /** Covers all that was committed before the call. A commit returns a moment before its records can be read. */
    public End stableEnd(Topic topic) {
        List<Long> written = offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
        long deadline = System.nanoTime() + Broker.PATIENCE.toNanos();
        for (long pause = POLL_PAUSE.toNanos(); ; pause += pause / 4) {
            List<Long> stable = offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
            boolean behind = IntStream.range(0, topic.lanes()).anyMatch(lane -> stable.get(lane) < written.get(lane));
            if (!behind || System.nanoTime() - deadline > 0) {
                return new End(stable, behind);
            }
            LockSupport.parkNanos(pause);
        }
    }

    /** How often a topic was found with a new id. */
    long timesCreatedAgain() {
        return createdAgain.get();
    }

    /** False if the topic has lost its end since, or is gone. */
    public boolean reaches(Handover.Receipt receipt) {
        Topic topic = find(receipt.topic());
        return topic != null
                && offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED)
                                .get(receipt.partition())
                        > receipt.offset();
    }

    /** It waits for no transaction. */
    List<Long> committedEnd(Topic topic) {
        return offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    }

    @Nullable
    Topic find(String name) {
        TopicDescription found = describe(name);
        return found == null
                ? null
                : new Topic(name, found.topicId().toString(), found.partitions().size());
    }

    public List<Long> start(Topic topic) {
        return offsets(topic, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
    }

    /** For each lane, where the records written at or after this time begin. */
    public List<Long> firstSince(Topic topic, Instant time) {
        List<Long> end = offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
        List<Long> found = offsets(topic, OffsetSpec.forTimestamp(time.toEpochMilli()), IsolationLevel.READ_COMMITTED);
        return IntStream.range(0, topic.lanes())
                .mapToObj(lane -> found.get(lane) < 0 ? end.get(lane) : found.get(lane))
                .toList();
    }

    public void deleteBefore(Topic topic, List<Long> offsets) {
        Broker.await(admin.get()
                .deleteRecords(byPartition(topic, lane -> RecordsToDelete.beforeOffset(offsets.get(lane))))
                .all());
    }

    public Set<String> names() {
        return Broker.await(admin.get().listTopics().names());
    }

    /** Deletes all records of a topic, if there is such a topic. */
    public void empty(String name) {
        Topic topic = find(name);
        if (topic != null) {
            List<Long> end = offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
            if (!end.equals(start(topic))) {
                deleteBefore(topic, end);
            }
        }
    }

    /** Returns when they are gone, so that they can be created again. */
    public void delete(List<String> names) {
        List<String> existing =
                names.stream().filter(name -> describe(name) != null).toList();
        Broker.await(admin.get().deleteTopics(existing).all());
        awaitMetadata("deleting " + existing, () -> existing.stream().allMatch(name -> describe(name) == null));
    }

    /** A broker learns of a change a moment after the controller has confirmed it. */
    private static void awaitMetadata(String change, BooleanSupplier visible) {
        long deadline = System.nanoTime() + Broker.PATIENCE.toNanos();
        while (!visible.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw Broker.unavailable(new KafkaException(change + " does not take effect"));
            }
            LockSupport.parkNanos(POLL_PAUSE.toNanos());
        }
    }

    private List<Long> offsets(Topic topic, OffsetSpec which, IsolationLevel isolation) {
        var found = Broker.await(admin.get()
                .listOffsets(byPartition(topic, lane -> which), new ListOffsetsOptions(isolation))
                .all());
        return IntStream.range(0, topic.lanes())
                .mapToObj(lane -> requireNonNull(found.get(new TopicPartition(topic.name(), lane)))
                        .offset())
                .toList();
    }

    private static <T> Map<TopicPartition, T> byPartition(Topic topic, IntFunction<T> value) {
        return IntStream.range(0, topic.lanes())
                .boxed()
                .collect(Collectors.toMap(lane -> new TopicPartition(topic.name(), lane), value::apply));
    }

    private @Nullable TopicDescription describe(String name) {
        try {
            return Broker.await(admin.get().describeTopics(List.of(name)).allTopicNames())
                    .get(name);
        } catch (Refusal e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return null;
            }
            throw e;
        }
    }

    private void create(String name, int lanes) {
        int replicas =
                Math.min(3, Broker.await(admin.get().describeCluster().nodes()).size());
        Map<String, String> settings = new HashMap<>(Map.of(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                TopicConfig.CLEANUP_POLICY_DELETE,
                TopicConfig.RETENTION_MS_CONFIG,
                "-1",
                TopicConfig.RETENTION_BYTES_CONFIG,
                "-1",
                TopicConfig.SEGMENT_BYTES_CONFIG,
                String.valueOf(SEGMENT_BYTES),
                TopicConfig.SEGMENT_INDEX_BYTES_CONFIG,
                String.valueOf(SEGMENT_BYTES >> 8),
                TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                String.valueOf(Broker.MAX_RECORD_BYTES),
                TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
                "false",
                TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
                replicas == 3 ? "2" : "1"));
        if (replicas < 3) {
            // Without enough other copies, only fsync keeps an acknowledged record through a power loss.
            settings.put(TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG, "1");
        }
        try {
            Broker.await(admin.get()
                    .createTopics(List.of(new NewTopic(name, lanes, (short) replicas).configs(settings)))
                    .all());
        } catch (Refusal e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }
}
