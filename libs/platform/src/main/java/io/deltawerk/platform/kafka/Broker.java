package io.deltawerk.platform.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.delta.Update;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.util.function.SingletonSupplier;

/** A service's Kafka clients: {@code spring.kafka.*} says how to connect, and what exactness needs is fixed here. */
public final class Broker implements AutoCloseable {
    /** How long Kafka may stay silent before a call gives up. */
    static final Duration PATIENCE = Duration.ofSeconds(15);

    /** A record holds at most a full package and the largest posting. */
    static final int MAX_RECORD_BYTES = Update.MAX_BYTES + (4 << 20);

    private final Map<String, Object> producerSettings;
    private final SingletonSupplier<Admin> admin;
    private final TopicAdmin topics;
    private final ConsumerFactory<byte[], byte[]> readers;
    private final TopicScanner scanner;
    private final Clock clock;
    private volatile boolean adminOpened;

    public Broker(
            KafkaAdmin kafkaAdmin, ProducerFactory<?, ?> producers, ConsumerFactory<?, ?> consumers, Clock clock) {
        this.clock = clock;
        int patienceMillis = (int) PATIENCE.toMillis();
        Map<String, Object> adminSettings = new HashMap<>(kafkaAdmin.getConfigurationProperties());
        adminSettings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, patienceMillis);
        adminSettings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, patienceMillis);
        // Made on first use, because a client cannot be made while the broker's name does not resolve.
        admin = SingletonSupplier.of(() -> {
            Admin opened = Admin.create(adminSettings);
            adminOpened = true;
            return opened;
        });

        producerSettings = new HashMap<>(producers.getConfigurationProperties());
        producerSettings.put(ProducerConfig.ACKS_CONFIG, "all");
        producerSettings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, patienceMillis);
        producerSettings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, patienceMillis);
        producerSettings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 2 * patienceMillis);
        producerSettings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, MAX_RECORD_BYTES);
        producerSettings.put(ProducerConfig.BUFFER_MEMORY_CONFIG, 2L * MAX_RECORD_BYTES);
        producerSettings.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        producerSettings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
        producerSettings.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);

        Map<String, Object> consumerSettings = new HashMap<>(consumers.getConfigurationProperties());
        consumerSettings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        consumerSettings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        consumerSettings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        consumerSettings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        consumerSettings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // A consumer fetches ahead, and its next range would wait behind a fetch that the broker holds open.
        consumerSettings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 2);
        consumerSettings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000);
        consumerSettings.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        readers = new DefaultKafkaConsumerFactory<>(
                consumerSettings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        scanner = new TopicScanner(readers);
        topics = new TopicAdmin(admin::obtain, scanner::discardIdleConsumers);
    }

    public TopicAdmin topics() {
        return topics;
    }

    public TopicScanner scanner() {
        return scanner;
    }

    /** Empty if there is no such topic. */
    public Optional<TopicPeek> peek(String name) {
        return Optional.ofNullable(topics.find(name))
                .map(topic -> new TopicPeek(scanner, topic, topics.start(topic), topics.committedEnd(topic)));
    }

    /** Fails if a topic no longer holds the offsets. */
    public TopicFollower follow(Map<String, List<Long>> offsetsByTopic) {
        return follower(offsetsByTopic, "none");
    }

    /** For one who only wants to know that something has come, and may miss records that were deleted meanwhile. */
    public TopicFollower watch(Map<String, List<Long>> offsetsByTopic) {
        return follower(offsetsByTopic, "earliest");
    }

    private TopicFollower follower(Map<String, List<Long>> offsetsByTopic, String whenOutOfRange) {
        Properties settings = new Properties();
        settings.setProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, whenOutOfRange);
        settings.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
        settings.setProperty(
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, String.valueOf(TopicFollower.LONGEST_WAIT.toMillis()));
        // Compressed bytes. This bounds a batch, and so the memory that it takes.
        settings.setProperty(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, String.valueOf(4 << 20));
        return new TopicFollower(readers.createConsumer(null, null, null, settings), offsetsByTopic);
    }

    public String address() {
        Object servers = requireNonNull(producerSettings.get(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG));
        return servers instanceof Collection<?> list
                ? list.stream().map(String::valueOf).collect(joining(","))
                : servers.toString();
    }

    /** Fences every earlier writer of this name, and ends the transaction that it left open. */
    public Handover takeOver(String writer) {
        return takeOver(writer, new HashMap<>(producerSettings));
    }

    /** For transactions that may take longer than Kafka's usual minute. */
    public Handover takeOver(String writer, Duration longest) {
        Map<String, Object> settings = new HashMap<>(producerSettings);
        settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) longest.toMillis());
        return takeOver(writer, settings);
    }

    private Handover takeOver(String writer, Map<String, Object> settings) {
        settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "deltawerk." + writer);
        return new Handover(
                new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()),
                scanner,
                topics,
                clock);
    }

    static Refusal unavailable(Throwable cause) {
        return new Refusal(
                Refusal.Reason.UNAVAILABLE,
                "Cannot work with Kafka: %s. Nothing is lost; check the broker and try again."
                        .formatted(Problems.cause(cause)),
                cause);
    }

    static <T> T await(Future<T> reply) {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw unavailable(requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(e);
        }
    }

    @Override
    public void close() {
        scanner.close();
        if (adminOpened) {
            admin.obtain().close(Duration.ZERO);
        }
    }
}
