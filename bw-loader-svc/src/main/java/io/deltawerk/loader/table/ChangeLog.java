package io.deltawerk.loader.table;

import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.request.Packer;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Lanes;
import java.util.concurrent.atomic.LongAdder;

/**
 * Where one request of a DSO logs its changes. Each goes into the lane of its document, the first field of its key, so
 * that the next DSO can work on the lanes side by side whatever the input's key was.
 */
public final class ChangeLog {
    private final PackageSink packages;
    private final int lanes;
    private final LongAdder entries = new LongAdder();

    public ChangeLog(PackageSink packages, int lanes) {
        this.packages = packages;
        this.lanes = lanes;
    }

    public static ChangeLog discarding() {
        return new ChangeLog((lane, record, deltas) -> {}, 1);
    }

    public long entries() {
        return entries.sum();
    }

    public Writer writer(LuwCodec codec) {
        return new Writer(codec);
    }

    /** For one thread. */
    public final class Writer {
        private final Packer packer;
        private final LuwCodec.Encoder encoder;

        private Writer(LuwCodec codec) {
            packer = new Packer(codec, packages);
            encoder = codec.encoder();
        }

        public void add(Delta delta) {
            entries.add(delta.images().size());
            packer.add(encoder.encode(new Delta(
                    Lanes.of(delta.document(), lanes),
                    delta.number(),
                    delta.epoch(),
                    delta.document(),
                    delta.time(),
                    delta.images())));
        }

        public void flush() {
            packer.flush();
        }
    }
}
