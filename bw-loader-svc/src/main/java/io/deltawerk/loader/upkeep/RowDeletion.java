package io.deltawerk.loader.upkeep;

import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.load.Deltas;
import io.deltawerk.loader.load.Loader;
import io.deltawerk.loader.load.Replication;
import io.deltawerk.loader.load.TargetTables;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Replica;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.request.Terms;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.table.Omissions;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.schemas.Refusal;
import java.util.List;
import org.springframework.stereotype.Component;

/** Selective deletion. It is a request like any other, so it can be deleted again, and cubes follow their DSO. */
@Component
final class RowDeletion {
    private final WarehouseDatabase database;
    private final Model model;
    private final Replication replication;
    private final Deltas deltas;
    private final RequestLog log;
    private final TargetTables tables;

    RowDeletion(
            WarehouseDatabase database,
            Model model,
            Replication replication,
            Deltas deltas,
            RequestLog log,
            TargetTables tables) {
        this.database = database;
        this.model = model;
        this.replication = replication;
        this.deltas = deltas;
        this.log = log;
        this.tables = tables;
    }

    List<Request> delete(String name, List<String> where) {
        if (where.isEmpty()) {
            throw Refusal.badInput("Cannot delete from %s without a selection. Give one with --where FIELD=VALUE."
                    .formatted(model.target(name).name()));
        }
        return replication.holding(model.target(name).dataSource(), replica -> {
            Target target = model.target(name);
            Selection.parse(
                    where,
                    target instanceof Target.Cube ? target.structure().select(target.key()) : target.structure());
            checkReaders(target, where);
            // What the target is still owed would bring the rows back.
            LoadResult before = Loader.requireGreen(deltas.catchUp(replica));
            LoadResult deletion = new LoadResult(replica.name(), List.of(book(replica, target, where)), List.of());
            if (!deletion.allGreen()) {
                throw new Refusal(Refusal.Reason.LOAD_FAILED, deletion.failures() + " Nothing was deleted.");
            }
            return before.then(deletion)
                    .then(Loader.requireGreen(deltas.catchUp(replica)))
                    .requests();
        });
    }

    /** A cube would take the DSO's reverse images for rows that it has deleted already. */
    private void checkReaders(Target target, List<String> where) {
        for (Target reader : model.targets()) {
            if (reader.input().equals(target.name())) {
                Selection doomed = Selection.parse(Selection.widened(where, reader.selectable()), reader.structure());
                if (database.inTransaction(tx -> Omissions.of(tx, reader)).stream()
                        .anyMatch(doomed::overlaps)) {
                    throw Refusal.conflict(
                            ("Cannot delete these rows of %s: some may be deleted from the cube %s already, "
                                            + "which would lose them twice. First run: %s")
                                    .formatted(
                                            target.name(),
                                            reader.name(),
                                            Remedy.repair(target.dataSource().name(), Subscription.WAREHOUSE)));
                }
            }
        }
    }

    private Request book(Replica replica, Target target, List<String> where) {
        RequestLog.Plan plan = new RequestLog.Plan(
                replica.name(),
                target.name(),
                target.layer(),
                RequestKind.DELETION,
                SetupOrder.describe(where),
                null,
                new Terms(null, null, where, 0));
        return log.run(plan, (tx, id) -> {
            Applied applied = Applied.lock(tx, target.name());
            if (applied.numbers().isEmpty()) {
                throw Refusal.conflict("It is not loaded yet");
            }
            applied.with(applied.numbers().plus(Numbers.ofRequest(id)), applied.examined())
                    .store(tx, target.name());
            PackageTable changeLog = new PackageTable(tx);
            long written = tables.of(target).replace(tx, id, Feed.empty(), where, changeLog.of(id));
            changeLog.flush();
            Omissions.add(tx, target, id, where);
            return new RequestLog.Done(Numbers.ofRequest(id), 0, written);
        });
    }
}
