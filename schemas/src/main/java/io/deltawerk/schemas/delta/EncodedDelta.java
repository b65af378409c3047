package io.deltawerk.schemas.delta;

/** A {@link Delta} in Avro, so that it can be counted, ordered and moved without decoding its images. */
public record EncodedDelta(int lane, long number, long epoch, int images, byte[] bytes) {}
