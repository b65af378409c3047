package io.deltawerk.schemas.avro;

import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Update;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** What stands before a posting's images. It is the same in every version of every DataSource. */
public record Heading(int lane, long number, long epoch, String document, Instant time) {
    /** The beginning of a record: its LUW, and its first posting. */
    public record OfRecord(String luw, Heading first) {}

    public static Heading of(EncodedDelta delta) {
        try {
            return read(DecoderFactory.get().binaryDecoder(delta.bytes(), null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All parts are of one posting, and so have its time. */
    public static Instant timeOf(Update update) {
        return of(update.parts().get(0).delta()).time();
    }

    /** The record must have a posting. */
    public static OfRecord ofRecord(byte[] record) {
        BinaryDecoder in = WireFormat.open(record, WireFormat.schemaIdOf(record), "a LUW");
        try {
            String luw = in.readString();
            in.readArrayStart();
            return new OfRecord(luw, read(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Heading read(BinaryDecoder in) throws IOException {
        return new Heading(
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readString(),
                Instant.EPOCH.plus(in.readLong(), ChronoUnit.MICROS));
    }
}
