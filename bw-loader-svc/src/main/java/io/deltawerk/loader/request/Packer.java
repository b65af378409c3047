package io.deltawerk.loader.request;

import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Gathers deltas into packages, each of one lane. Not for several threads. */
public final class Packer {
    private final Function<Integer, Batcher<EncodedDelta>> newLane;
    private final Map<Integer, Batcher<EncodedDelta>> lanes = new HashMap<>();

    public Packer(LuwCodec codec, PackageSink sink) {
        newLane = lane -> Batcher.ofPackages(deltas -> sink.add(lane, codec.join("package", deltas), deltas));
    }

    public void add(EncodedDelta delta) {
        lanes.computeIfAbsent(delta.lane(), newLane).add(delta);
    }

    public void flush() {
        lanes.values().forEach(Batcher::flush);
    }
}
