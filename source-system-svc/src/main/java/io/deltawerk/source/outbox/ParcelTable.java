package io.deltawerk.source.outbox;

import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.platform.sql.Packages;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.avro.UpdateCodec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A table in which parcels wait, oldest first. Within a lane their ids are in posting order. */
public enum ParcelTable {
    OUTBOX("outbox"),
    V2_UPDATE("v2_update"),
    FAILED_V2_UPDATE("failed_v2_update");

    private static final int PARCELS_PER_READ = 2_000;
    /** Of compressed bytes; they unpack to about five times as much. */
    private static final int BYTES_PER_READ = 2 << 20;

    private final String table;

    ParcelTable(String table) {
        this.table = table;
    }

    /** Parcels in order, and their ids. */
    public record Batch(List<Long> ids, List<Parcel> parcels) {

        /** Whether a bound ended it, so that more may wait. */
        boolean isFull() {
            return parcels.size() == PARCELS_PER_READ
                    || parcels.stream()
                                    .mapToLong(parcel -> parcel.stored().length)
                                    .sum()
                            >= BYTES_PER_READ;
        }
    }

    public void add(Transaction tx, String application, List<Parcel> parcels) {
        if (parcels.isEmpty()) {
            return;
        }
        tx.defer(
                """
                INSERT INTO %s (application, mode, postings, package)
                SELECT ?, * FROM unnest(?::text[], ?::integer[], ?::bytea[])
                """.formatted(table),
                application,
                parcels.stream().map(parcel -> parcel.mode().code()).toArray(String[]::new),
                parcels.stream().mapToInt(Parcel::postings).toArray(),
                parcels.stream().map(Parcel::stored).toArray(byte[][]::new));
    }

    /** Bounds a pass, so that it ends although postings go on. */
    public long lastId(Transaction tx, String application) {
        return tx.sql("SELECT coalesce(max(id), 0) FROM %s WHERE application = ?".formatted(table))
                .param(application)
                .query(Long.class)
                .single();
    }

    /** The oldest parcels up to an id, but for some. In the outbox, a mode switch holds back those of its new mode. */
    public Batch oldest(Transaction tx, String application, long upToId, List<Long> exceptIds) {
        Batch batch = new Batch(new ArrayList<>(), new ArrayList<>());
        tx.sql("""
                SELECT id, mode, postings, package
                FROM (SELECT *, sum(length(package)) OVER (ORDER BY id) - length(package) AS bytes_before
                      FROM %s
                      WHERE application = ? AND id <= ? AND id <> ALL (?) AND mode IS DISTINCT FROM
                            (SELECT mode FROM lane WHERE application = ? AND lane = 0 AND switching AND ?)
                      ORDER BY id LIMIT %d) AS oldest
                WHERE bytes_before < %d ORDER BY id
                """.formatted(table, PARCELS_PER_READ, BYTES_PER_READ))
                .params(application, upToId, Sql.array(exceptIds), application, this == OUTBOX)
                .query(row -> {
                    batch.ids().add(row.getLong(1));
                    batch.parcels()
                            .add(new Parcel(UpdateMode.ofCode(row.getString(2)), row.getInt(3), row.getBytes(4)));
                });
        return batch;
    }

    /** Fails if another instance took any of them first, so that this transaction's work on them is undone. */
    public void remove(Transaction tx, String application, List<Long> ids) {
        int removed = tx.sql("DELETE FROM %s WHERE application = ? AND id = ANY (?)".formatted(table))
                .params(application, Sql.array(ids))
                .update();
        if (removed != ids.size()) {
            throw Refusal.conflict(
                    "Cannot finish entries of %s: another call took them first. Try again.".formatted(table));
        }
    }

    public boolean holds(Transaction tx, String application, UpdateMode mode) {
        return tx.sql("SELECT EXISTS (SELECT FROM %s WHERE application = ? AND mode = ?)".formatted(table))
                .params(application, mode.code())
                .query(Boolean.class)
                .single();
    }

    public Optional<Instant> oldestTime(Transaction tx, String application) {
        return tx.sql("SELECT package FROM %s WHERE application = ? ORDER BY id LIMIT 1".formatted(table))
                .param(application)
                .query((row, n) -> Heading.timeOf(
                        UpdateCodec.decode(Packages.unpack(row.getBytes(1))).get(0)))
                .optional();
    }

    public long postings(Transaction tx, String application) {
        return tx.sql("SELECT coalesce(sum(postings), 0) FROM %s WHERE application = ?".formatted(table))
                .param(application)
                .query(Long.class)
                .single();
    }
}
