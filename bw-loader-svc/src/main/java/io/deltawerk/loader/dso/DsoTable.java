package io.deltawerk.loader.dso;

import io.deltawerk.client.http.Query;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageSink;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.Packer;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.query.TableQuery;
import io.deltawerk.platform.query.Where;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Database;
import io.deltawerk.platform.sql.Insertion;
import io.deltawerk.platform.sql.KeyedTable;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.work.EachLane;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.RowKey;
import io.deltawerk.schemas.field.Structure;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The active data of a DSO. Activation looks rows up by index, so its cost follows the delta and not the table. */
public final class DsoTable implements TargetTable {
    private final Database database;
    private final Target.Dso dso;
    private final Structure structure;
    private final int[] key;
    private final LuwCodec codec;
    private final KeyedTable active;

    public DsoTable(Database database, Target.Dso dso, LuwCodec codec) {
        this.database = database;
        this.dso = dso;
        this.codec = codec;
        structure = dso.structure();
        key = structure.positions(dso.key());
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

    /** Neither rewrites the table, so the lock is held for a moment only. */
    @Override
    public void adopt(Transaction tx, Structure earlier) {
        String alter = "ALTER TABLE " + Sql.publicTable(dso.name());
        for (Field field : earlier.fields()) {
            if (!structure.fields().contains(field)) {
                tx.execute(alter + " DROP COLUMN " + Sql.name(field.name()));
            }
        }
        for (Field field : structure.fields()) {
            if (!earlier.fields().contains(field)) {
                tx.execute("%s ADD COLUMN %s DEFAULT %s"
                        .formatted(alter, Sql.columnDefinitions(new Structure(List.of(field))), Sql.emptyValue(field)));
            }
        }
    }

    @Override
    public long write(Transaction tx, long request, Feed feed, PackageSink changeLog) {
        LongAdder entries = new LongAdder();
        EachLane.run(feed.parts(), part -> {
            Steps steps = steps(tx, new Writing(tx, changeLog, entries));
            feed.read(part, codec, steps::add);
            steps.finish();
        });
        return entries.sum();
    }

    @Override
    public void compare(Transaction tx, Feed snapshot, List<String> region, DifferenceTaker differences) {
        state(
                tx,
                snapshot,
                region,
                () -> (activation, rows, addresses) ->
                        activation.apply(rows, (held, expected) -> differences.take(expected, held)));
    }

    @Override
    public long replace(Transaction tx, long request, Feed snapshot, List<String> region, PackageSink changeLog) {
        LongAdder entries = new LongAdder();
        state(tx, snapshot, region, () -> new Writing(tx, changeLog, entries));
        return entries.sum();
    }

    /** Takes its newest requests out again, by their change log. */
    public void rollBack(Transaction tx, long[] requests) {
        Steps steps = steps(tx, new Writing(tx, (lane, record) -> {}, new LongAdder()));
        PackageTable.readBackwards(tx, requests, record -> {
            Deque<Delta> lastFirst = new ArrayDeque<>();
            codec.forEach(record, lastFirst::push);
            lastFirst.forEach(logged -> steps.add(Activation.inverse(structure, logged)));
        });
        steps.finish();
    }

    /** The active data as new images, for comparing a cube with its DSO. */
    public Feed rows() {
        return new Feed(
                1,
                (part, records) -> database.run(tx -> {
                    LuwCodec.Encoder encoder = codec.encoder();
                    Packer packages = new Packer(codec, (lane, record) -> records.accept(record));
                    tx.allowScans();
                    tx.stream(
                            "SELECT %s FROM %s".formatted(Sql.names(structure.names()), Sql.publicTable(dso.name())),
                            List.of(),
                            row -> packages.add(encoder.encode(outsideTheDelta("")
                                    .with(List.of(new Image(RecordMode.NEW, Sql.row(row, 1, structure)))))));
                    packages.flush();
                }),
                Numbers.ALL);
    }

    @Override
    public TableQuery query(Query query) {
        return TableQuery.ofRows(dso.name(), structure, dso.key(), query);
    }

    /** Activates a snapshot's documents as whole ones, and then empty ones for the region's other documents. */
    private void state(Transaction tx, Feed snapshot, List<String> region, Supplier<Steps.Effect> effects) {
        Selection selection = Selection.parse(region, structure);
        Structure numbers = structure.select(dso.key().subList(0, 1));
        String stated = tx.temporaryTable(numbers);
        Insertion noting = Insertion.into(stated, numbers);
        EachLane.run(snapshot.parts(), part -> {
            Steps steps = steps(
                    tx,
                    whole(
                            effects.get(),
                            selection,
                            documents -> tx.inTurn(noting.of(documents.stream()
                                    .map(document -> new Object[] {document})
                                    .toList()))));
            snapshot.read(part, codec, delta -> {
                List<Image> images = selection.isEverything()
                        ? delta.images()
                        : delta.images().stream()
                                .filter(image -> selection.matches(image.row()))
                                .toList();
                if (!images.isEmpty()) {
                    steps.add(delta.with(images));
                }
            });
            steps.finish();
        });
        Where where = Where.of(selection);
        Steps others = steps(tx, whole(effects.get(), selection, documents -> {}));
        tx.allowScans();
        tx.stream(
                ("SELECT %1$s, count(*) FROM %2$s AS held WHERE %3$s AND NOT EXISTS (SELECT FROM "
                                + "%4$s WHERE %1$s = held.%1$s) GROUP BY 1")
                        .formatted(Sql.names(numbers.names()), Sql.publicTable(dso.name()), where.sql(), stated),
                where.parameters(),
                row -> others.add(outsideTheDelta(row.getString(1)), row.getLong(2)));
        others.finish();
    }

    private static Steps.Effect whole(Steps.Effect effect, Selection region, Consumer<Set<String>> documents) {
        return new Steps.Effect() {
            @Override
            public void take(
                    Activation activation, Map<RowKey, Object[]> rows, IdentityHashMap<Object[], String> addresses) {
                documents.accept(activation.documents());
                activation.deleteUnstated(rows, region::matches);
                effect.take(activation, rows, addresses);
            }

            @Override
            public void end() {
                effect.end();
            }
        };
    }

    private static Delta outsideTheDelta(String document) {
        return new Delta(0, 0, 0, document, Instant.EPOCH, List.of());
    }

    private Steps steps(Transaction tx, Steps.Effect effect) {
        return new Steps(structure, key, new ActiveRows(database, tx, active), effect);
    }

    /** Writes the active data and the change log. */
    private final class Writing implements Steps.Effect {
        private final Transaction tx;
        private final Packer packages;
        private final LongAdder entries;
        private final LuwCodec.Encoder encoder = codec.encoder();

        Writing(Transaction tx, PackageSink changeLog, LongAdder entries) {
            this.tx = tx;
            this.packages = new Packer(codec, changeLog);
            this.entries = entries;
        }

        @Override
        public void take(
                Activation activation, Map<RowKey, Object[]> rows, IdentityHashMap<Object[], String> addresses) {
            KeyedTable.Changes changes = active.changes();
            List<Delta> logged = activation.apply(rows, (before, after) -> changes.add(before, after, addresses));
            tx.inTurn(changes.encode());
            for (Delta delta : logged) {
                entries.add(delta.images().size());
                packages.add(encoder.encode(delta));
            }
        }

        @Override
        public void end() {
            packages.flush();
        }
    }
}
