package io.deltawerk.loader;

import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.util.List;

/** A table that keeps the last few results of some work, each as JSON. */
public enum NewestResults {
    RECONCILIATION,
    LOAD_TEST;

    private static final int KEPT = 20;

    public void add(Transaction tx, Object result) {
        tx.defer("INSERT INTO %s (result) VALUES (?)".formatted(Sql.name(name())), Json.of(result));
        tx.defer("DELETE FROM %s WHERE id <= (SELECT max(id) FROM %<s) - ?".formatted(Sql.name(name())), KEPT);
    }

    /** Newest first. */
    public <T> List<T> read(Transaction tx, Class<T> type) {
        return tx.sql("SELECT result FROM %s ORDER BY id DESC".formatted(Sql.name(name())))
                .query((row, n) -> Json.read(row, "result", type))
                .list();
    }
}
