package io.deltawerk.loader.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.delta.EncodedDelta;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A Bloom filter of the documents in a package, which PostgreSQL can test. It takes two bytes for each posting, and is
 * wrong about one package in a thousand. Stored filters depend on these numbers and on the hash.
 */
final class DocumentFilter {
    private static final int BYTES_PER_POSTING = 2;
    private static final int FEWEST_BYTES = 8;
    /** It stays in its row. */
    private static final int MOST_BYTES = 7_000;

    private static final int PROBES = 6;

    private DocumentFilter() {}

    static byte[] of(List<EncodedDelta> deltas) {
        byte[] filter = new byte[Math.min(MOST_BYTES, Math.max(FEWEST_BYTES, deltas.size() * BYTES_PER_POSTING))];
        for (EncodedDelta delta : deltas) {
            long hash = hash(Heading.of(delta).document());
            for (int i = 0; i < PROBES; i++) {
                int bit = probe(hash, i) % (filter.length * Byte.SIZE);
                filter[bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
            }
        }
        return filter;
    }

    /** SQL that is true of every filter that has the document. */
    static String admits(String column, String document) {
        long hash = hash(document);
        return IntStream.range(0, PROBES)
                .mapToObj(i -> "get_bit(%s, %d %% (length(%1$s) * 8)) = 1".formatted(column, probe(hash, i)))
                .collect(joining(" AND "));
    }

    private static long hash(String document) {
        return Hashing.farmHashFingerprint64().hashString(document, UTF_8).asLong();
    }

    /** Not the usual sum of two hashes, whose probes fall together in a filter of few bits. */
    private static int probe(long hash, int i) {
        return (int) ((Long.rotateLeft(hash, 11 * i) * 0x9E3779B97F4A7C15L) >>> 33);
    }
}
