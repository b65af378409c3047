package io.deltawerk.system.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.Deltawerk;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the items' delta topic as a stranger would: with only Kafka's client, Apache Avro and the schema. */
final class PlainConsumer {
    private static final int FRAME_BYTES = 5;

    record Posting(String luw, int lane, long number, String document, List<String> images) {}

    private PlainConsumer() {}

    static Schema publishedSchema(String dataSource) throws IOException {
        return new Schema.Parser().parse(Files.readString(Path.of("../../schemas/avro", dataSource + ".avsc")));
    }

    /** All postings in the topic, each partition in its order. */
    static List<Posting> read(Deltawerk api) throws IOException {
        String kafka = api.addresses().kafka();
        Map<Integer, Schema> writers = versions(api);
        List<Posting> postings = new ArrayList<>();
        Schema schema = publishedSchema(Sales.ITEMS);
        try (var consumer = connect(kafka, "read_committed")) {
            List<TopicPartition> partitions = consumer.partitionsFor("delta." + Sales.ITEMS).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = writtenEnds(kafka, partitions);
            Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                assertThat(Instant.now()).as("a transaction stays open").isBefore(deadline);
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    decode(writers.get(ByteBuffer.wrap(record.value()).getInt(1)), schema, record, postings);
                }
            }
        }
        return postings;
    }

    /** By their ids, computed as the manual says. */
    private static Map<Integer, Schema> versions(Deltawerk api) {
        return LongStream.rangeClosed(0, api.source().dataSource(Sales.ITEMS).version())
                .mapToObj(version -> new Schema.Parser().parse(api.source().schema(Sales.ITEMS, version)))
                .collect(Collectors.toMap(
                        schema -> (int) (SchemaNormalization.parsingFingerprint64(schema) & Integer.MAX_VALUE),
                        schema -> schema,
                        (one, same) -> one));
    }

    /** With the records that Kafka holds now, and whose transaction is about to commit. */
    private static Map<TopicPartition, Long> writtenEnds(String kafka, List<TopicPartition> partitions) {
        try (var consumer = connect(kafka, "read_uncommitted")) {
            return consumer.endOffsets(partitions);
        }
    }

    private static KafkaConsumer<byte[], byte[]> connect(String kafka, String isolation) {
        return new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka, "isolation.level", isolation),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    private static void decode(
            Schema writer, Schema schema, ConsumerRecord<byte[], byte[]> record, List<Posting> postings)
            throws IOException {
        byte[] value = record.value();
        assertThat(value[0]).as("magic byte").isZero();
        GenericRecord luw = new GenericDatumReader<GenericRecord>(writer, schema)
                .read(null, DecoderFactory.get().binaryDecoder(value, FRAME_BYTES, value.length - FRAME_BYTES, null));
        for (GenericRecord posting : records(luw, "postings").toList()) {
            assertThat(posting.get("lane")).isEqualTo(record.partition());
            postings.add(new Posting(
                    luw.get("luw").toString(),
                    record.partition(),
                    (Long) posting.get("number"),
                    posting.get("document").toString(),
                    records(posting, "images").map(PlainConsumer::image).toList()));
        }
    }

    private static String image(GenericRecord image) {
        Schema amount = image.getSchema().getField("NETWR").schema();
        BigDecimal netValue = new Conversions.DecimalConversion()
                .fromBytes((ByteBuffer) image.get("NETWR"), amount, amount.getLogicalType());
        return (image.get("ROCANCEL") + " " + netValue.setScale(2, RoundingMode.HALF_UP)).strip();
    }

    private static Stream<GenericRecord> records(GenericRecord owner, String field) {
        return ((List<?>) owner.get(field)).stream().map(GenericRecord.class::cast);
    }
}
