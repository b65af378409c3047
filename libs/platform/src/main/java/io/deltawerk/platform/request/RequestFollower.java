package io.deltawerk.platform.request;

import io.deltawerk.client.queue.Init;
import io.deltawerk.client.queue.Position;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.History;
import io.deltawerk.client.source.SourceApi;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.kafka.TopicFollower;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.version.Version;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads a request that has no end: each posting once and in its lane's order, as soon as it arrives. */
public final class RequestFollower implements AutoCloseable {
    private final SourceApi source;
    private final String dataSource;
    private final Sieve sieve;
    private final long epoch;
    private final TopicFollower topic;
    private final String topicId;
    private final List<LaneOrder> lanes = new ArrayList<>();
    private final long[] endOffsets;
    private List<EncodedDelta> arrived = new ArrayList<>();
    private boolean epochChecked;
    private boolean outdated;

    /** {@code version} is the present one by {@code history}, which holds the position. */
    public RequestFollower(
            Broker broker, SourceApi source, Version version, History history, List<Init> inits, Position from) {
        this.source = source;
        this.dataSource = version.dataSource().name();
        this.sieve = new Sieve(version.codec(), version, history, inits);
        this.epoch = history.currentEpoch();
        this.topic = broker.follow(Map.of(Topics.delta(dataSource), from.offsets()));
        this.topicId = from.topicId();
        this.endOffsets = Sql.array(from.offsets());
        // All lanes hold early arrivals at once here, so they share the bound.
        long memoryBytes = 2 * RequestReader.BYTES_OF_EARLY_ARRIVALS / endOffsets.length;
        for (long number : from.cut().numbers()) {
            lanes.add(new LaneOrder(number, Long.MAX_VALUE, memoryBytes, sieve.selecting(delta -> arrived.add(delta))));
        }
    }

    /** Waits a little for postings, and returns those that have come and are selected. */
    public List<EncodedDelta> next() {
        arrived = new ArrayList<>();
        epochChecked = false;
        topic.poll(this::take);
        return arrived;
    }

    private void take(int lane, long offset, byte[] record) {
        List<EncodedDelta> deltas = sieve.split(record);
        // What the history lacks is either lost in a restore, or newer than the history.
        if (!epochChecked && (deltas == null || !deltas.stream().allMatch(sieve::knowsEpochOf))) {
            outdated = source.history(dataSource).currentEpoch() != epoch;
            epochChecked = true;
        }
        if (!outdated) {
            sieve.offerTrue(deltas, offset, lanes.get(lane));
            endOffsets[lane] = offset + 1;
        }
    }

    /** The position after all that {@link #next} has read. */
    public Position position() {
        return new Position(
                new Cut(lanes.stream().map(LaneOrder::number).toList()),
                epoch,
                topicId,
                IntStream.range(0, endOffsets.length)
                        .mapToObj(lane -> lanes.get(lane).resumeOffset(endOffsets[lane]))
                        .toList());
    }

    /** The numbers that later postings wait for, in words. */
    public List<String> missing() {
        return IntStream.range(0, lanes.size())
                .filter(lane -> lanes.get(lane).isHeld())
                .mapToObj(lane -> Remedy.posting(lane, lanes.get(lane).number() + 1))
                .toList();
    }

    /** Whether postings were left in the topic, for want of memory or because they are of a new epoch. */
    public boolean mustStartAgain() {
        return outdated || lanes.stream().anyMatch(LaneOrder::mayGoOn);
    }

    @Override
    public void close() {
        topic.close();
    }
}
