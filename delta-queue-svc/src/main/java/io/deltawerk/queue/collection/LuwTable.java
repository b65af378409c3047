package io.deltawerk.queue.collection;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.time.Instant;
import java.util.List;

/** The LUWs of collective runs that the delta queues still hold, and where they lie. */
public final class LuwTable {
    /** Under unserialized V3, the numbers of one run's LUWs overlap. */
    private static final int MOST_CANDIDATES = 100;

    /** A LUW's postings in one lane, from the first number to the last. */
    public record Part(long luw, int lane, long postings, long first, long last, long fromOffset, long toOffset) {
        public boolean isGapless() {
            return postings == last - first + 1;
        }
    }

    public record Entry(long id, Instant collectedAt, long postings) {}

    private LuwTable() {}

    public static List<Entry> newest(Transaction tx, String dataSource, long before, int limit) {
        return tx.sql("SELECT * FROM luw WHERE datasource = ? AND id < ? ORDER BY id DESC LIMIT ?")
                .params(dataSource, before, limit)
                .query((row, n) -> new Entry(
                        row.getLong("id"), requireNonNull(Sql.instant(row, "collected_at")), row.getLong("postings")))
                .list();
    }

    public static List<Part> parts(Transaction tx, String dataSource, long luw) {
        return tx.sql("SELECT * FROM luw_part WHERE datasource = ? AND luw = ? ORDER BY lane")
                .params(dataSource, luw)
                .query(Part.class)
                .list();
    }

    /** The parts whose numbers span this one, newest first, as a restored source gives numbers out again. */
    public static List<Part> spanning(Transaction tx, String dataSource, int lane, long number) {
        return tx.sql("""
                SELECT * FROM (SELECT * FROM luw_part WHERE datasource = ? AND lane = ? AND last >= ?
                               ORDER BY last LIMIT ?) AS nearest
                WHERE first <= ? ORDER BY luw DESC
                """)
                .params(dataSource, lane, number, MOST_CANDIDATES, number)
                .query(Part.class)
                .list();
    }

    static void add(Transaction tx, long luw, Booking.Share share, int lanes, Instant now) {
        long[] lastNumbers = new long[lanes];
        share.parts().forEach(part -> lastNumbers[part.lane()] = part.last());
        tx.defer(
                "INSERT INTO luw VALUES (?, ?, ?, ?, ?)",
                share.dataSource(),
                luw,
                share.postings(),
                lastNumbers,
                Sql.timestamp(now));
        share.parts()
                .forEach(part -> tx.defer(
                        "INSERT INTO luw_part VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        share.dataSource(),
                        luw,
                        part.lane(),
                        part.postings(),
                        part.first(),
                        part.last(),
                        part.fromOffset(),
                        part.toOffset()));
    }
}
