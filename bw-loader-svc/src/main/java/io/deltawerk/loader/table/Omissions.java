package io.deltawerk.loader.table;

import io.deltawerk.loader.model.Target;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.util.List;

/** Where a target lacks rows by record: after an init without data or a selective deletion, and until a repair. */
public final class Omissions {
    private record Omission(long request, List<String> where) {}

    private Omissions() {}

    public static List<Selection> of(Transaction tx, Target target) {
        return stored(tx, target).stream()
                .map(omission -> parse(omission.where(), target))
                .toList();
    }

    public static void add(Transaction tx, Target target, long request, List<String> where) {
        tx.defer("INSERT INTO omission VALUES (?, ?, ?)", request, target.name(), where.toArray(String[]::new));
    }

    /** Forgets those that lie within a region whose rows were just stated. */
    public static void mend(Transaction tx, Target target, List<String> region) {
        Selection stated = parse(region, target);
        remove(
                tx,
                stored(tx, target).stream()
                        .filter(omission -> stated.covers(parse(omission.where(), target)))
                        .mapToLong(Omission::request)
                        .toArray());
    }

    public static void remove(Transaction tx, long[] requests) {
        tx.defer("DELETE FROM omission WHERE request = ANY (?)", (Object) requests);
    }

    /** A field may have been hidden since. */
    private static Selection parse(List<String> where, Target target) {
        return Selection.parse(Selection.widened(where, target.structure().names()), target.structure());
    }

    private static List<Omission> stored(Transaction tx, Target target) {
        return tx.sql("SELECT request, selection FROM omission WHERE target = ?")
                .param(target.name())
                .query((row, n) -> new Omission(row.getLong("request"), Sql.texts(row, "selection")))
                .list();
    }
}
