package io.deltawerk.queue.collection;
import java.time.Instant;
import io.deltawerk.platform.sql.Json;
import java.util.List;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import static java.util.Objects.requireNonNull;

/** The LUWs of collective runs that the delta queues still hold, and where they lie. */
public final class LuwTable {
    /** Its part of one lane. Under unserialized V3, other LUWs have some of the numbers between its first and last. */
    public record Part(int lane, long postings, long first, long last, long fromOffset, long toOffset) {
        public boolean isGapless() {
            return postings == last - first + 1;
        }
    }

    public record Entry(long id, Instant collectedAt, long postings, List<Part> parts) {}

    private record Parts(List<Part> parts) {}

    private LuwTable() {}

    public static List<Entry> newest(Transaction tx, String dataSource, long before, int limit) {
        return select(tx, "AND id < ? ORDER BY id DESC LIMIT ?", dataSource, before, limit);
    }

    /** The newest few whose numbers in the lane span this one. */
    public static List<Entry> reaching(Transaction tx, String dataSource, int lane, long number, int limit) {
        return select(tx, "AND ? BETWEEN first_numbers[?] AND last_numbers[?] ORDER BY id DESC LIMIT ?", dataSource, number, lane + 1, lane + 1, limit);
    }

    static void add(Transaction tx, long luw, Booking.Share share, int lanes, Instant now) {
        long[] first = new long[lanes];
        long[] last = new long[lanes];
        for (Part part : share.parts()) {
            first[part.lane()] = part.first();
            last[part.lane()] = part.last();
        }
        tx.sql("INSERT INTO luw VALUES (?, ?, ?, ?, ?, ?, ?)")
                .params(share.dataSource(), luw, share.postings(), last, Sql.timestamp(now), first, Json.of(new Parts(share.parts()))).update();
    }

    private static List<Entry> select(Transaction tx, String clauses, Object... parameters) {
        return tx.sql("SELECT * FROM luw WHERE datasource = ? " + clauses).params(parameters)
                .query((row, n) -> new Entry(row.getLong("id"), requireNonNull(Sql.instant(row, "collected_at")),
                        row.getLong("postings"), Json.read(row, "parts", Parts.class).parts()))
                .list();
    }
}
