package io.deltawerk.loader.request;

import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;

/**
 * What a target holds. It is stored in the transaction that writes or removes the data.
 *
 * @param examined no request of the target's input up to this id is still owed to it
 * @param filled the DataSource's version when all rows were last stated. Later fields are empty in older rows.
 */
public record Applied(Numbers numbers, long examined, int filled) {
    public static Applied of(Transaction tx, String target) {
        return select(tx, target, "");
    }

    /** Also fences a loader that slept while another moved the target on. */
    public static Applied lock(Transaction tx, String target) {
        return select(tx, target, " FOR UPDATE");
    }

    public Applied with(Numbers otherNumbers, long otherExamined) {
        return new Applied(otherNumbers, otherExamined, filled);
    }

    public void store(Transaction tx, String target) {
        tx.defer(
                "UPDATE target SET numbers = ?, examined = ?, filled = ? WHERE name = ?",
                numbers.toStored(),
                examined,
                filled,
                target);
    }

    private static Applied select(Transaction tx, String target, String locking) {
        return tx.sql("SELECT numbers, examined, filled FROM target WHERE name = ?" + locking)
                .param(target)
                .query((row, n) -> new Applied(
                        Numbers.ofStored(Sql.longs(row, "numbers")), row.getLong("examined"), row.getInt("filled")))
                .single();
    }
}
