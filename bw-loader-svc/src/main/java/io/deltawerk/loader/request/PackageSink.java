package io.deltawerk.loader.request;

import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.List;

/** Takes the Avro records of a request, each lane's in order. Several lanes may call at once. */
public interface PackageSink {

    /** {@code deltas} are those in the record. */
    void add(int lane, byte[] record, List<EncodedDelta> deltas);

    default PackageSink and(PackageSink other) {
        return (lane, record, deltas) -> {
            add(lane, record, deltas);
            other.add(lane, record, deltas);
        };
    }
}
