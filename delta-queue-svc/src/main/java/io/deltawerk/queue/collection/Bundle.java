package io.deltawerk.queue.collection;

import io.deltawerk.platform.kafka.Handover;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Topics;
import io.deltawerk.schemas.delta.Update;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    /** Sends what is left. */
    Booking close(Bookmark reached) {
        return new Booking(
                luw, reached, shares.values().stream().map(Share::close).toList());
    }

    private final class Share {
        private final String dataSource;
        private final int[] schemaIds = new int[laneCount];
        private final long[] lastNumbers = new long[laneCount];
        private final List<Batcher<EncodedDelta>> lanes;
        private long sent;
        private long images;

        Share(String dataSource) {
            this.dataSource = dataSource;
            this.lanes = IntStream.range(0, laneCount)
                    .mapToObj(lane -> Batcher.ofPackages(deltas -> handover.send(
                            Topics.delta(dataSource),
                            lane,
                            LuwCodec.join(schemaIds[lane], "collective-" + luw, deltas))))
                    .toList();
        }

        /** A record has one version of the DataSource, so a field change ends it. */
        void add(Update.Part part) {
            EncodedDelta delta = part.delta();
            int lane = delta.lane();
            if (schemaIds[lane] != part.schemaId()) {
                lanes.get(lane).flush();
                schemaIds[lane] = part.schemaId();
            }
            lanes.get(lane).add(delta);
            lastNumbers[lane] = Math.max(lastNumbers[lane], delta.number());
            sent++;
            images += delta.images();
        }

        Booking.Share close() {
            lanes.forEach(Batcher::flush);
            return new Booking.Share(
                    dataSource, sent, images, Arrays.stream(lastNumbers).boxed().toList());
        }
    }
}
