package io.deltawerk.schemas.avro;

import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Structure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;

/** The one format of images: in delta topics, setup tables, the PSA and change logs. Safe to share between threads. */
public final class LuwCodec {
    private final String name;
    private final Structure structure;
    private final Schema schema;
    private final int schemaId;
    private final RowCodec rows;
    private final boolean hasReversals;
    private final Collection<String> wantedFields;
    private final Map<Integer, LuwCodec> otherVersions;

    public LuwCodec(String name, Structure structure) {
        this(name, structure, false);
    }

    private LuwCodec(String name, Structure structure, boolean hasReversals) {
        this(name, structure, LuwSchema.of(name, structure), structure.names(), Map.of(), hasReversals);
    }

    private LuwCodec(
            String name,
            Structure structure,
            Schema schema,
            Collection<String> wantedFields,
            Map<Integer, LuwCodec> otherVersions,
            boolean hasReversals) {
        this.hasReversals = hasReversals;
        this.wantedFields = wantedFields;
        this.otherVersions = otherVersions;
        this.name = name;
        this.structure = structure;
        this.schema = schema;
        this.schemaId = WireFormat.idOf(schema);
        this.rows = new RowCodec(structure, wantedFields);
    }

    public static LuwCodec of(DataSource dataSource) {
        return new LuwCodec(dataSource.name(), dataSource.structure(), dataSource.hasReversals());
    }

    /** A codec that decodes these fields only, and leaves the others empty. */
    public LuwCodec reading(Collection<String> fields) {
        return new LuwCodec(name, structure, schema, fields, otherVersions, hasReversals);
    }

    /** A codec that also reads records of these versions. Fields that they lack come out empty. */
    public LuwCodec alsoReading(List<Structure> versions) {
        Map<Integer, LuwCodec> all = new HashMap<>(otherVersions);
        for (Structure version : versions) {
            if (!version.fields().equals(structure.fields())) {
                LuwCodec codec = new LuwCodec(name, version, hasReversals);
                all.put(codec.schemaId, codec);
            }
        }
        all.remove(schemaId);
        return new LuwCodec(name, structure, schema, wantedFields, all, hasReversals);
    }

    public boolean canRead(byte[] record) {
        int id = WireFormat.schemaIdOf(record);
        return id == schemaId || otherVersions.containsKey(id);
    }

    public Structure structure() {
        return structure;
    }

    public int schemaId() {
        return schemaId;
    }

    public Schema schema() {
        return schema;
    }

    public String schemaJson() {
        return schema.toString();
    }

    /** An encoder for one thread. */
    public Encoder encoder() {
        return new Encoder();
    }

    /** Encodes deltas, reusing its buffers. */
    public final class Encoder {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);

        private Encoder() {}

        public EncodedDelta encode(Delta delta) {
            bytes.reset();
            try {
                out.writeInt(delta.lane());
                out.writeLong(delta.number());
                out.writeLong(delta.epoch());
                out.writeString(delta.document());
                out.writeLong(ChronoUnit.MICROS.between(Instant.EPOCH, delta.time()));
                out.setItemCount(delta.images().size());
                for (Image image : delta.images()) {
                    out.writeString(image.mode().code());
                    rows.write(image.row(), out);
                }
                out.writeArrayEnd();
                out.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new EncodedDelta(
                    delta.lane(), delta.number(), delta.epoch(), delta.images().size(), bytes.toByteArray());
        }
    }

    /** One Kafka record or package, made of deltas that are already encoded. */
    public byte[] join(String luw, List<EncodedDelta> deltas) {
        return join(schemaId, luw, deltas);
    }

    /** For those who pass deltas on, and need not know their fields. */
    public static byte[] join(int schemaId, String luw, List<EncodedDelta> deltas) {
        int size = luw.length() + 32;
        for (EncodedDelta delta : deltas) {
            size += delta.bytes().length;
        }
        return WireFormat.write(schemaId, size, out -> {
            out.writeString(luw);
            out.setItemCount(deltas.size());
            for (EncodedDelta delta : deltas) {
                out.writeFixed(delta.bytes());
            }
            out.writeArrayEnd();
        });
    }

    /** The deltas of a record, still encoded. */
    public List<EncodedDelta> split(byte[] record) {
        LuwCodec other = otherVersions.get(WireFormat.schemaIdOf(record));
        if (other != null) {
            List<EncodedDelta> converted = new ArrayList<>();
            Encoder encoder = encoder();
            convert(other, record, delta -> converted.add(encoder.encode(delta)));
            return converted;
        }
        BinaryDecoder in = WireFormat.open(record, schemaId, name);
        try {
            in.skipString();
            List<EncodedDelta> deltas = new ArrayList<>();
            for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    deltas.add(cutOut(record, in));
                }
            }
            return deltas;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Delta decode(EncodedDelta delta) {
        try {
            return read(DecoderFactory.get().binaryDecoder(delta.bytes(), null), new Utf8(), rows.initialRow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Decodes the deltas of a record one by one, so that only one is in memory at a time. */
    public void forEach(byte[] record, Consumer<Delta> action) {
        LuwCodec other = otherVersions.get(WireFormat.schemaIdOf(record));
        if (other != null) {
            convert(other, record, action);
            return;
        }
        BinaryDecoder in = WireFormat.open(record, schemaId, name);
        Utf8 buffer = new Utf8();
        Object[] previous = rows.initialRow();
        try {
            in.skipString();
            for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    Delta delta = read(in, buffer, previous);
                    previous = delta.images().isEmpty()
                            ? previous
                            : delta.images().get(0).row();
                    action.accept(delta);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void convert(LuwCodec writer, byte[] record, Consumer<Delta> action) {
        UnaryOperator<Object[]> toOurs = structure.from(writer.structure);
        writer.forEach(
                record,
                delta -> action.accept(delta.with(delta.images().stream()
                        .map(image -> new Image(image.mode(), toOurs.apply(image.row())))
                        .toList())));
    }

    private Delta read(BinaryDecoder in, Utf8 buffer, Object[] rowBefore) throws IOException {
        Heading heading = Heading.read(in);
        List<Image> images = new ArrayList<>();
        Object[] previous = rowBefore;
        for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                RecordMode mode = RecordMode.ofCode(in.readString(), hasReversals);
                previous = rows.read(in, buffer, previous);
                images.add(new Image(mode, previous));
            }
        }
        return new Delta(heading.lane(), heading.number(), heading.epoch(), heading.document(), heading.time(), images);
    }

    private EncodedDelta cutOut(byte[] record, BinaryDecoder in) throws IOException {
        int start = record.length - in.inputStream().available();
        int lane = in.readInt();
        long number = in.readLong();
        long epoch = in.readLong();
        in.skipString();
        in.readLong();
        int images = 0;
        for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++, images++) {
                in.skipString();
                rows.skip(in);
            }
        }
        int end = record.length - in.inputStream().available();
        return new EncodedDelta(lane, number, epoch, images, Arrays.copyOfRange(record, start, end));
    }
}
