package io.deltawerk.loader.request;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.sql.Packages;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.schemas.avro.Heading;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** The packages of the PSA and of change logs. An instance writes them in one transaction, for any number of lanes. */
public final class PackageTable {
    private static final int BYTES_PER_INSERT = 256 << 10;

    private record Row(long request, int lane, byte[] stored, byte[] documents) {}

    private record Place(long request, int lane, long sequence) {}

    private final Transaction tx;
    private final Batcher<Row> rows = new Batcher<>(BYTES_PER_INSERT, row -> row.stored().length, this::insert);

    private boolean ending;

    public PackageTable(Transaction tx) {
        this.tx = tx;
    }

    public PackageSink of(long request) {
        return (lane, record, deltas) -> {
            Row row = new Row(request, lane, Packages.pack(record), DocumentFilter.of(deltas));
            tx.inTurn(turn -> rows.add(row));
        };
    }

    /** Must come before the commit, which the last rows travel with. */
    public void flush() {
        ending = true;
        rows.flush();
    }

    public static void read(Transaction tx, long request, int lane, Consumer<byte[]> records) {
        tx.streamPackages(
                "SELECT package FROM package WHERE request = ? AND lane = ? ORDER BY sequence",
                List.of(request, lane),
                records);
    }

    /** Lane after lane. */
    public static void readAll(Transaction tx, long request, Consumer<byte[]> records) {
        tx.streamPackages(
                "SELECT package FROM package WHERE request = ? ORDER BY lane, sequence", List.of(request), records);
    }

    /** All packages of some requests, the last written first. */
    public static void readBackwards(Transaction tx, long[] requests, Consumer<byte[]> records) {
        tx.streamPackages(
                "SELECT package FROM package WHERE request = ANY (?) ORDER BY request DESC, sequence DESC",
                List.of(requests),
                records);
    }

    /**
     * The packages of a PSA that may have the document, newest first, each with its request, until the taker says no.
     */
    public static void search(
            Transaction tx, String origin, int lane, String document, BiPredicate<Long, byte[]> taker) {
        List<Place> places = tx.sql("""
        SELECT request, lane, sequence FROM package JOIN request ON request.id = request
        WHERE flow = ? AND lane = ? AND (documents IS NULL OR %s) ORDER BY request DESC, sequence DESC
        """.formatted(DocumentFilter.admits("documents", document)))
                .params(origin, lane)
                .query(Place.class)
                .list();
        readWhile(tx, places, (place, record) -> taker.test(place.request(), record));
    }

    /** Some packages of a request from one on, each with its sequence, until the taker says no. */
    public static void readFrom(
            Transaction tx, long request, long lane, long sequence, int most, BiPredicate<Long, byte[]> taker) {
        readWhile(
                tx,
                tx.sql("SELECT request, lane, sequence FROM package WHERE request = ? AND (lane, "
                                + "sequence) >= (?, ?) ORDER BY lane, sequence LIMIT ?")
                        .params(request, lane, sequence, most)
                        .query(Place.class)
                        .list(),
                (place, record) -> taker.test(place.sequence(), record));
    }

    /** When the oldest posting was posted, of the first request of a flow or PSA after an id that has any. */
    public static Optional<Instant> firstTimeAfter(Transaction tx, String flow, long afterId) {
        return tx
                .sql("""
        SELECT DISTINCT ON (lane) package, started_at FROM package JOIN (
            SELECT id, started_at FROM request WHERE flow = ? AND id > ? AND status = 'GREEN' AND written > 0
            ORDER BY id LIMIT 1) AS first ON request = id
        ORDER BY lane, sequence
        """)
                .params(flow, afterId)
                .query((row, n) -> {
                    Instant time = Heading.ofRecord(Packages.unpack(row.getBytes(1)))
                            .first()
                            .time();
                    // What a repair removes was never posted, and has no time.
                    return time.equals(Instant.EPOCH) ? requireNonNull(Sql.instant(row, "started_at")) : time;
                })
                .list()
                .stream()
                .min(Comparator.naturalOrder());
    }

    public static long bytesOf(Transaction tx, long[] requests) {
        return tx.sql("SELECT coalesce(sum(length(package)), 0) FROM package WHERE request = ANY (?)")
                .param(requests)
                .query(Long.class)
                .single();
    }

    private static void readWhile(Transaction tx, List<Place> places, BiPredicate<Place, byte[]> taker) {
        for (Place place : places) {
            Optional<byte[]> record = tx.sql("SELECT package FROM package WHERE (request, lane, sequence) = (?, ?, ?)")
                    .params(place.request(), place.lane(), place.sequence())
                    .query((row, n) -> Packages.unpack(row.getBytes(1)))
                    .optional();
            if (record.isPresent() && !taker.test(place, record.get())) {
                return;
            }
        }
    }

    private void insert(List<Row> some) {
        tx.defer(
                "INSERT INTO package (request, lane, package, documents) SELECT * FROM unnest(?::bigint[], "
                        + "?::integer[], ?::bytea[], ?::bytea[])",
                some.stream().mapToLong(Row::request).toArray(),
                some.stream().mapToInt(Row::lane).toArray(),
                some.stream().map(Row::stored).toArray(byte[][]::new),
                some.stream().map(Row::documents).toArray(byte[][]::new));
        if (!ending) {
            tx.sendDeferred();
        }
    }
}
