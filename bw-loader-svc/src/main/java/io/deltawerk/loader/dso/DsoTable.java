package io.deltawerk.loader.dso;

import io.deltawerk.client.http.Query;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.Packer;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.sql.Database;
import io.deltawerk.platform.sql.Insertion;
import io.deltawerk.platform.sql.KeyedTable;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.work.Batcher;
import io.deltawerk.platform.work.EachLane;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** The active data of a DSO. Activation looks rows up by index, so its cost follows the delta and not the table. */
public final class DsoTable implements TargetTable {
    /** How many values are folded in memory before they are written: the wider the rows, the fewer keys. */
    private static final int VALUES_PER_STEP = 200_000;

    private static final int ROWS_PER_COPY = 5_000;

    private final Database database;
    private final Target.Dso dso;
    private final Structure structure;
    private final int[] key;
    private final LuwCodec codec;
    private final KeyedTable active;

    public DsoTable(Database database, Target.Dso dso) {
        this.database = database;
        this.dso = dso;
        structure = dso.dataSource().structure();
        key = structure.positions(dso.key());
        codec = LuwCodec.of(dso.dataSource());
        active = new KeyedTable(dso.name(), structure);
    }

    @Override
    public void create(Transaction tx) {
        tx.execute("CREATE TABLE %s (%s, PRIMARY KEY (%s)) %s"
                .formatted(
                        Sql.publicTable(dso.name()),
                        Sql.columnDefinitions(structure),
                        Sql.names(dso.key()),
                        KeyedTable.STORAGE));
    }

    @Override
    public long write(Transaction tx, long request, Feed feed, PackageSink changeLog) {
        LongAdder entries = new LongAdder();
        EachLane.run(feed.parts(), part -> {
            LuwCodec.Encoder encoder = codec.encoder();
            Packer packages = new Packer(codec, changeLog);
            Steps steps = new Steps(tx, logged -> {
                entries.add(logged.images().size());
                packages.add(encoder.encode(logged));
            });
            feed.read(part, codec, steps::add);
            steps.activate();
            packages.flush();
        });
        return entries.sum();
    }

    /** Takes its newest requests out again, by their change log. */
    public void rollBack(Transaction tx, long[] requests) {
        Steps steps = new Steps(tx, logged -> {});
        PackageTable.readBackwards(tx, requests, record -> {
            Deque<Delta> lastFirst = new ArrayDeque<>();
            codec.forEach(record, lastFirst::push);
            lastFirst.forEach(logged -> steps.add(Activation.inverse(structure, logged)));
        });
        steps.activate();
    }

    @Override
    public TableQuery query(Query query) {
        return TableQuery.ofRows(dso.name(), structure, dso.key(), query);
    }

    @Override
    public Content content() {
        return contentOf(Sql.publicTable(dso.name()));
    }

    @Override
    public Content expectedContent(Transaction tx, Feed newImages) {
        String table = tx.temporaryTable(structure);
        Insertion insertion = Insertion.into(table, structure);
        EachLane.run(newImages.parts(), part -> {
            Batcher<Object[]> rows = new Batcher<>(ROWS_PER_COPY, row -> 1, some -> {
                tx.inTurn(insertion.of(some));
            });
            newImages.read(part, codec, delta -> delta.images().forEach(image -> rows.add(image.row())));
            rows.flush();
        });
        return contentOf(table);
    }

    private Content contentOf(String table) {
        return new Content("SELECT %s FROM %s".formatted(Sql.names(structure.names()), table), structure, dso.key());
    }

    /** Activates a stream of deltas in steps of bounded size. */
    private final class Steps {
        private final Transaction tx;
        private final Consumer<Delta> changeLog;
        private final ActiveRows rows;
        private Activation activation = new Activation(structure, key);

        Steps(Transaction tx, Consumer<Delta> changeLog) {
            this.tx = tx;
            this.changeLog = changeLog;
            this.rows = new ActiveRows(database, tx, active);
        }

        void add(Delta delta) {
            activation.add(delta);
            if (activation.keys() * structure.size() >= VALUES_PER_STEP) {
                activate();
            }
        }

        void activate() {
            Map<RowKey, Object[]> found = new HashMap<>();
            IdentityHashMap<Object[], String> addresses = new IdentityHashMap<>();
            rows.read(activation.documents(), (row, address) -> {
                found.put(RowKey.of(row, key), row);
                addresses.put(row, address);
            });
            KeyedTable.Changes changes = active.changes();
            List<Delta> logged = activation.apply(found, (before, after) -> changes.add(before, after, addresses));
            activation = new Activation(structure, key);
            tx.inTurn(changes.encode());
            logged.forEach(changeLog);
        }
    }
}
