package io.deltawerk.loader.cube;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.deltawerk.client.reporting.Compressed;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.table.Capture;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges the facts of requests into request 0. Loads and queries go on, as it takes only rows that nothing else
 * changes.
 */
public final class Compression {
    private Compression() {}

    /** Refuses to take a request out that is no longer apart, and keeps it apart until the transaction ends. */
    public static void checkApart(Transaction tx, Request request, String remedy) {
        if (request.id() <= compressedUpTo(tx, request.target(), "SHARE")) {
            throw Refusal.conflict("Cannot delete request %d of %s: it is %s. To correct its rows, run: %s"
                    .formatted(
                            request.id(),
                            request.target(),
                            request.layer() == Request.Layer.CUBE ? "compressed" : "older than a remodeling",
                            remedy));
        }
    }

    /** {@code upTo} is null for all requests that have ended. */
    public static Compressed run(Transaction tx, Target cube, @Nullable Long upTo, boolean keepZeros) {
        long before = compressedUpTo(tx, cube.name(), "NO KEY UPDATE");
        long last = Math.max(
                before,
                tx.sql("""
                        SELECT coalesce(min(id) FILTER (WHERE status = 'YELLOW') - 1, max(id), 0)
                            FROM request WHERE target = ? AND id <= ?
                        """)
                        .params(cube.name(), requireNonNullElse(upTo, Long.MAX_VALUE))
                        .query(Long.class)
                        .single());
        Capture.pause(tx);
        tx.allowScans();
        List<String> keyFigures =
                cube.summation().keyFigures().stream().map(Sql::name).toList();
        // The facts of a request whose entry has left the log go too, if nothing newer is known.
        String newest = upTo == null && last == before && !hasRequests(tx, cube) ? "request" : Long.toString(last);
        Compressed done = tx.sql("""
                WITH fresh AS (DELETE FROM %1$s WHERE request > 0 AND request <= %2$s RETURNING *),
                met AS (DELETE FROM %1$s AS old WHERE request = 0
                    AND EXISTS (SELECT FROM fresh WHERE fresh.dtp = old.dtp AND %3$s) RETURNING *),
                merged AS (INSERT INTO %1$s (request, %4$s, %5$s)
                    SELECT 0, %4$s, %6$s FROM (TABLE fresh UNION ALL TABLE met) AS facts
                        GROUP BY %4$s HAVING %7$s RETURNING 1)
                SELECT (SELECT count(*) FROM fresh) + (SELECT count(*) FROM met), (SELECT count(*) FROM merged),
                    (SELECT coalesce(max(request), 0) FROM fresh)
                """.formatted(
                                Sql.publicTable(cube.name()),
                                newest,
                                Sql.sameKey("fresh.", "old.", cube.structure().select(cube.key())),
                                Sql.names(cube.key()) + ", dtp",
                                String.join(", ", keyFigures),
                                keyFigures.stream().map("sum(%s)"::formatted).collect(joining(", ")),
                                keepZeros || !cube.cube().stocks().isEmpty()
                                        ? "true"
                                        : keyFigures.stream()
                                                .map("sum(%s) <> 0"::formatted)
                                                .collect(joining(" OR "))))
                .query((row, n) ->
                        new Compressed(cube.name(), Math.max(last, row.getLong(3)), row.getLong(1), row.getLong(2)))
                .single();
        tx.defer("UPDATE target SET compressed = ? WHERE name = ?", done.upTo(), cube.name());
        return done;
    }

    private static boolean hasRequests(Transaction tx, Target cube) {
        return !RequestLog.newest(tx, cube.name(), false, Long.MAX_VALUE, 1).isEmpty();
    }

    private static long compressedUpTo(Transaction tx, String cube, String lock) {
        return tx.sql("SELECT compressed FROM target WHERE name = ? FOR " + lock)
                .param(cube)
                .query(Long.class)
                .single();
    }
}
