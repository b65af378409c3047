package io.deltawerk.platform.sql;

import net.jpountz.lz4.LZ4CompressorWithLength;
import net.jpountz.lz4.LZ4DecompressorWithLength;
import net.jpountz.lz4.LZ4Factory;

/** Avro records as they are stored in a database: LZ4 shrinks them far faster than PostgreSQL's own compression. */
public final class Packages {
    /** A package is closed when it reaches this size, so it is larger by at most one posting. */
    public static final int TARGET_BYTES = 512 << 10;

    private static final LZ4CompressorWithLength COMPRESSOR =
            new LZ4CompressorWithLength(LZ4Factory.fastestInstance().fastCompressor());
    private static final LZ4DecompressorWithLength DECOMPRESSOR =
            new LZ4DecompressorWithLength(LZ4Factory.fastestInstance().safeDecompressor());

    private Packages() {}

    public static byte[] pack(byte[] record) {
        return COMPRESSOR.compress(record);
    }

    public static byte[] unpack(byte[] stored) {
        return DECOMPRESSOR.decompress(stored);
    }
}
