package io.deltawerk.schemas.avro;

import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Update;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.BinaryDecoder;

/** The format of postings that wait: in the outbox, for their V2, in an extraction queue or in an update queue. */
public final class UpdateCodec {
    private static final Schema PART = SchemaBuilder.record("Part")
            .namespace("io.deltawerk.update")
            .fields()
            .requiredString("name")
            .requiredInt("schemaId")
            .requiredInt("lane")
            .requiredLong("number")
            .requiredLong("epoch")
            .requiredInt("images")
            .requiredBytes("posting")
            .endRecord();
    private static final Schema SCHEMA = SchemaBuilder.array()
            .items(SchemaBuilder.record("Update")
                    .namespace("io.deltawerk.update")
                    .fields()
                    .requiredString("document")
                    .name("parts")
                    .type(Schema.createArray(PART))
                    .noDefault()
                    .endRecord());
    private static final int OVERHEAD_BYTES_PER_UPDATE = 160;

    public static final int SCHEMA_ID = WireFormat.idOf(SCHEMA);

    private UpdateCodec() {}

    public static String schemaJson() {
        return SCHEMA.toString();
    }

    public static byte[] encode(List<Update> updates) {
        int size = 0;
        for (Update update : updates) {
            size += update.sizeInBytes() + OVERHEAD_BYTES_PER_UPDATE;
        }
        return WireFormat.write(SCHEMA_ID, size, out -> {
            out.setItemCount(updates.size());
            for (Update update : updates) {
                out.writeString(update.document());
                out.setItemCount(update.parts().size());
                for (Update.Part part : update.parts()) {
                    out.writeString(part.name());
                    out.writeInt(part.schemaId());
                    out.writeInt(part.delta().lane());
                    out.writeLong(part.delta().number());
                    out.writeLong(part.delta().epoch());
                    out.writeInt(part.delta().images());
                    out.writeBytes(part.delta().bytes());
                }
                out.writeArrayEnd();
            }
            out.writeArrayEnd();
        });
    }

    public static List<Update> decode(byte[] record) {
        BinaryDecoder in = WireFormat.open(record, SCHEMA_ID, "a list of updates");
        try {
            List<Update> updates = new ArrayList<>();
            for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    updates.add(new Update(in.readString(), parts(in)));
                }
            }
            return updates;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Update.Part> parts(BinaryDecoder in) throws IOException {
        List<Update.Part> parts = new ArrayList<>();
        for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                String name = in.readString();
                int schemaId = in.readInt();
                parts.add(new Update.Part(
                        name,
                        schemaId,
                        new EncodedDelta(
                                in.readInt(),
                                in.readLong(),
                                in.readLong(),
                                in.readInt(),
                                in.readBytes(null).array())));
            }
        }
        return parts;
    }
}
