package io.deltawerk.loader.cube;

import io.deltawerk.client.http.Query;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.sql.Insertion;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.sums.Summation;
import io.deltawerk.platform.sums.Sums;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.platform.work.EachLane;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** The facts of a cube: for each request, what it adds to the sums. */
public final class CubeTable implements TargetTable {
    /** How many rows of a request merge in memory before they are written. */
    private static final int ROWS_PER_STEP = 100_000;

    private static final int ROWS_PER_MERGE = 2_000;

    private final String name;
    private final Summation summation;
    private final Structure structure;
    private final LuwCodec codec;
    private final Insertion insertion;

    public CubeTable(Target.Cube cube) {
        name = cube.name();
        summation = cube.summation();
        structure = summation.structure();
        codec = LuwCodec.of(cube.dataSource()).reading(summation.reads());
        insertion = Insertion.into(Sql.publicTable(name), structure).and("request", "bigint");
    }

    /** Needs no definition, so it also serves a cube that has left the model. */
    public static void removeFacts(Transaction tx, String cube, long[] requests) {
        tx.allowScans();
        tx.sql("DELETE FROM %s WHERE request = ANY (?)".formatted(Sql.publicTable(cube)))
                .param(requests)
                .update();
    }

    @Override
    public void create(Transaction tx) {
        tx.execute("CREATE TABLE %s (request bigint NOT NULL, %s)"
                .formatted(Sql.publicTable(name), Sql.columnDefinitions(structure)));
        // A request's facts lie together, so this index finds them at next to no cost for loading.
        tx.execute("CREATE INDEX ON %s USING brin (request)".formatted(Sql.publicTable(name)));
    }

    @Override
    public long write(Transaction tx, long request, Feed feed, PackageSink changeLog) {
        LongAdder facts = new LongAdder();
        sum(feed, rows -> {
            tx.inTurn(insertion.of(
                    rows.stream().map(row -> Insertion.extended(row, request)).toList()));
            facts.add(rows.size());
        });
        return facts.sum();
    }

    @Override
    public TableQuery query(Query query) {
        return TableQuery.ofSums(name, summation, query);
    }

    @Override
    public Content content() {
        return contentOf(Sql.publicTable(name));
    }

    @Override
    public Content expectedContent(Transaction tx, Feed newImages) {
        String table = tx.temporaryTable(structure);
        Insertion expected = Insertion.into(table, structure);
        sum(newImages, rows -> tx.inTurn(expected.of(rows)));
        return contentOf(table);
    }

    private Content contentOf(String table) {
        return new Content(
                TableQuery.sumsSql(table, summation.characteristics(), summation.keyFigures(), "true"),
                structure,
                summation.characteristics());
    }

    /** Lanes decode side by side, and merge into one set of sums. {@code merged} may be called by several at once. */
    private void sum(Feed feed, Consumer<List<Object[]>> merged) {
        Sums sums = summation.newSums();
        EachLane.run(feed.parts(), part -> {
            Batcher<Object[]> rows = new Batcher<>(ROWS_PER_MERGE, row -> 1, some -> {
                List<Object[]> full;
                synchronized (sums) {
                    some.forEach(sums::addRow);
                    full = sums.size() >= ROWS_PER_STEP ? sums.drain() : List.of();
                }
                if (!full.isEmpty()) {
                    merged.accept(full);
                }
            });
            feed.read(part, codec, delta -> delta.images().forEach(image -> rows.add(summation.rowOf(image))));
            rows.flush();
        });
        merged.accept(sums.drain());
    }
}
