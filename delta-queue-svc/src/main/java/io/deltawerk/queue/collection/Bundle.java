package io.deltawerk.queue.collection;

import io.deltawerk.platform.kafka.Handover;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Luws;
import io.deltawerk.schemas.delta.Topics;
import io.deltawerk.schemas.delta.Update;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** One LUW while it is gathered: it sorts postings by DataSource and lane, and sends them in packages. */
final class Bundle {
    private static final int MAX_POSTINGS = 10_000;

    /** Keeps the Kafka transaction short when documents are huge. */
    private static final long MAX_BYTES = 256L << 20;

    private final long luw;
    private final int laneCount;
    private final Handover handover;
    private final Map<String, Share> shares = new LinkedHashMap<>();
    private int postings;
    private long bytes;

    Bundle(long luw, int laneCount, Handover handover) {
        this.luw = luw;
        this.laneCount = laneCount;
        this.handover = handover;
    }

    void add(Update update) {
        update.parts()
                .forEach(part -> shares.computeIfAbsent(part.name(), Share::new).add(part));
        postings++;
        bytes += update.sizeInBytes();
    }

    boolean isFull() {
        return postings >= MAX_POSTINGS || bytes >= MAX_BYTES;
    }

    /** Sends what is left, and waits until Kafka has it. */
    Booking close(Bookmark reached) {
        shares.values().forEach(share -> share.lanes.forEach(lane -> lane.packages.flush()));
        handover.awaitSent();
        return new Booking(
                luw, reached, shares.values().stream().map(Share::close).toList());
    }

    private final class Share {
        private final String dataSource;
        private final List<Lane> lanes;
        private long images;

        Share(String dataSource) {
            this.dataSource = dataSource;
            this.lanes = IntStream.range(0, laneCount)
                    .mapToObj(lane -> new Lane(Topics.delta(dataSource), lane))
                    .toList();
        }

        void add(Update.Part part) {
            lanes.get(part.delta().lane()).add(part);
            images += part.delta().images();
        }

        Booking.Share close() {
            List<LuwTable.Part> parts = lanes.stream()
                    .filter(lane -> !lane.offsets.isEmpty())
                    .map(Lane::close)
                    .toList();
            return new Booking.Share(
                    dataSource,
                    parts.stream().mapToLong(LuwTable.Part::postings).sum(),
                    images,
                    parts);
        }
    }

    private final class Lane {
        private final int index;
        private final Batcher<EncodedDelta> packages;
        private final List<LongSupplier> offsets = new ArrayList<>();
        private final LongSummaryStatistics numbers = new LongSummaryStatistics();
        private int schemaId;

        Lane(String topic, int index) {
            this.index = index;
            packages = Batcher.ofPackages(deltas ->
                    offsets.add(handover.send(topic, index, LuwCodec.join(schemaId, Luws.collective(luw), deltas))));
        }

        /** A record has one version of the DataSource, so a field change ends it. */
        void add(Update.Part part) {
            if (schemaId != part.schemaId()) {
                packages.flush();
                schemaId = part.schemaId();
            }
            packages.add(part.delta());
            numbers.accept(part.delta().number());
        }

        LuwTable.Part close() {
            return new LuwTable.Part(
                    luw,
                    index,
                    numbers.getCount(),
                    numbers.getMin(),
                    numbers.getMax(),
                    offsets.get(0).getAsLong(),
                    offsets.get(offsets.size() - 1).getAsLong() + 1);
        }
    }
}
