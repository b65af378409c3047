package io.deltawerk.loader.table;

import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.platform.sql.Database;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Deltas for a target: of a PSA request, a change log or a setup table. Its parts are whole lanes, so they can be read
 * at once.
 */
public final class Feed {
    /** Hands over the Avro records of one part, in order. */
    public interface Records {
        void read(int part, Consumer<byte[]> records);
    }

    private final int parts;
    private final Records records;
    private final Numbers wanted;
    private final LongAdder images = new LongAdder();

    /** Leaves out the postings that are not {@code wanted}: this is what makes a repeat harmless. */
    public Feed(int parts, Records records, Numbers wanted) {
        this.parts = parts;
        this.records = records;
        this.wanted = wanted;
    }

    /** The packages of a request in the PSA or in a change log. */
    public static Feed ofRequest(Database database, long request, int lanes, Numbers wanted) {
        return new Feed(
                lanes, (lane, records) -> database.run(tx -> PackageTable.read(tx, request, lane, records)), wanted);
    }

    public static Feed empty() {
        return new Feed(1, (part, records) -> {}, Numbers.NONE);
    }

    public int parts() {
        return parts;
    }

    public void read(int part, LuwCodec codec, Consumer<Delta> deltas) {
        records.read(
                part,
                record -> codec.forEach(record, delta -> {
                    if (wanted.contains(delta.lane(), delta.number())) {
                        images.add(delta.images().size());
                        deltas.accept(delta);
                    }
                }));
    }

    /** How many images it has handed on. */
    public long images() {
        return images.sum();
    }
}
