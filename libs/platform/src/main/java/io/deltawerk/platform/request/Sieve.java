package io.deltawerk.platform.request;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.queue.Init;
import io.deltawerk.client.source.History;
import io.deltawerk.platform.selection.Scope;
import io.deltawerk.platform.version.Version;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Image;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a reader of requests makes of a delta topic's records: only true postings, selected, and in its own format. */
final class Sieve {
    private final LuwCodec codec;
    private final Scope scope;
    private final List<Map<Long, Long>> epochEnds;

    /** The history must be newer than the records, so that an epoch or a format that it lacks is one that was lost. */
    Sieve(LuwCodec wanted, Version newest, History history, List<Init> inits) {
        this.codec = wanted.alsoReading(newest.structures());
        this.scope = new Scope(inits, wanted.structure());
        this.epochEnds = IntStream.range(0, history.cut().lanes())
                .mapToObj(history::ends)
                .toList();
    }

    /** Null for a record in a format that the history lacks. */
    @Nullable
    List<EncodedDelta> split(byte[] record) {
        return codec.canRead(record) ? codec.split(record) : null;
    }

    boolean knowsEpochOf(EncodedDelta delta) {
        return epochEnds.get(delta.lane()).containsKey(delta.epoch());
    }

    /** Offers what {@link #split} gave, but for postings that a restore has undone. Their numbers may come again. */
    void offerTrue(@Nullable List<EncodedDelta> deltas, long offset, LaneOrder order) {
        for (EncodedDelta delta : requireNonNullElse(deltas, List.<EncodedDelta>of())) {
            if (delta.number() <= epochEnds.get(delta.lane()).getOrDefault(delta.epoch(), 0L)) {
                order.offer(delta, offset);
            }
        }
    }

    /** A step for one thread, which hands on what the subscriber's selections leave of each posting. */
    Consumer<EncodedDelta> selecting(Consumer<EncodedDelta> next) {
        LuwCodec.Encoder encoder = codec.encoder();
        return encoded -> {
            if (scope.takesWhole(encoded.lane(), encoded.number())) {
                next.accept(encoded);
                return;
            }
            Delta delta = codec.decode(encoded);
            List<Image> images = scope.imagesOf(delta);
            if (!images.isEmpty()) {
                next.accept(encoder.encode(delta.with(images)));
            }
        };
    }
}
