package io.deltawerk.loader.realtime;

import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.platform.work.EachLane;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The packages of one real-time batch, kept in memory so that the next target need not read them back. */
final class Staged implements PackageSink {
    /** Below this, handing lanes to other threads costs more than it gains. */
    private static final int BYTES_WORTH_THREADS = 128 << 10;

    private final List<List<byte[]>> lanes;
    private long bytes;

    Staged(int laneCount) {
        lanes = Stream.<List<byte[]>>generate(ArrayList::new).limit(laneCount).toList();
    }

    @Override
    public synchronized void add(int lane, byte[] record, List<EncodedDelta> deltas) {
        lanes.get(lane).add(record);
        bytes += record.length;
    }

    synchronized Feed feed(LuwCodec codec) {
        int parts = bytes < BYTES_WORTH_THREADS ? 1 : EachLane.threads(lanes.size());
        return Feed.ofRecords(
                parts,
                (part, records) -> {
                    for (int lane = part; lane < lanes.size(); lane += parts) {
                        lanes.get(lane).forEach(records);
                    }
                },
                codec);
    }
}
