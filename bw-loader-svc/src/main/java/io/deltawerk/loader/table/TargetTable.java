package io.deltawerk.loader.table;

import io.deltawerk.client.http.Query;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The SQL table of a DSO or a cube.
 *
 * <p>A snapshot is a feed of new images with each document in one delta. It states all rows within a region, which is
 * a list of conditions on the target's fields. Its rows outside the region are passed over.
 */
public interface TargetTable {
    /** Takes a row or a group that differs; null stands for "none". Several lanes may call at once. */
    interface DifferenceTaker {
        void take(Object @Nullable [] expected, Object @Nullable [] held);
    }

    void create(Transaction tx);

    /** Gives the table the fields of its DataSource's version, where it had those of another. */
    void adopt(Transaction tx, Structure earlier);

    /** Applies a feed within a request, and returns how many change log entries or facts that wrote. */
    long write(Transaction tx, long request, Feed feed, PackageSink changeLog);

    /** Finds where the table differs from a snapshot. Memory does not follow the size of either. */
    void compare(Transaction tx, Feed snapshot, List<String> region, DifferenceTaker differences);

    /** Books that difference, and returns what {@link #write} does. */
    long replace(Transaction tx, long request, Feed snapshot, List<String> region, PackageSink changeLog);

    TableQuery query(Query query);
}
