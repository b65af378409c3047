package io.deltawerk.loader.load;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Replica;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.psa.Coverage;
import io.deltawerk.loader.psa.PsaPosition;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.request.Terms;
import io.deltawerk.loader.table.Feed;
import io.deltawerk.loader.table.Omissions;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.schemas.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gives a target what it is owed from its input, one request of the input at a time. */
@Component
final class Transfer {
    private final WarehouseDatabase database;
    private final RequestLog log;
    private final TargetTables tables;

    Transfer(WarehouseDatabase database, RequestLog log, TargetTables tables) {
        this.database = database;
        this.log = log;
        this.tables = tables;
    }

    /** Stops after a request that ends red, so that no later one overtakes it. */
    List<Request> catchUp(Replica replica, Target target) {
        List<Request> requests = new ArrayList<>();
        Applied applied = database.inTransaction(tx -> Applied.of(tx, target.name()));
        Dues dues = duesOf(replica, target, applied);
        for (Optional<Dues.Due> due = dues.first(applied); due.isPresent(); due = dues.next(applied)) {
            Terms terms = due.get().input().terms();
            Numbers numbers = applied.numbers().plus(due.get().numbers());
            Applied after = new Applied(
                    numbers, dues.examined(numbers), terms.statesEverything() ? terms.version() : applied.filled());
            Request request = take(replica, target, due.get(), applied, after);
            requests.add(request);
            if (request.status() != Request.Status.GREEN) {
                return requests;
            }
            applied = after;
        }
        if (dues.leavesShort(applied)) {
            requests.add(log.run(
                    new RequestLog.Plan(
                            replica.name(), target.name(), target.layer(), RequestKind.DELTA, null, null, Terms.NONE),
                    (tx, id) -> {
                        throw Refusal.conflict(
                                ("It lacks data that its input no longer holds, or holds without a field that it "
                                                + "needs. Run: ")
                                        + Remedy.repair(replica.name(), Subscription.WAREHOUSE));
                    }));
        }
        return requests;
    }

    private Dues duesOf(Replica replica, Target target, Applied applied) {
        int neededVersion =
                target.needs().stream().mapToInt(replica.version()::since).max().orElse(0);
        return database.inTransaction(tx -> new Dues(
                target,
                RequestLog.green(tx, target.input(), applied.examined()),
                target.readsPsa()
                        ? PsaPosition.of(tx, replica.name())
                                .map(psa -> Numbers.upTo(psa.cut()))
                                .orElse(Numbers.NONE)
                                .plus(Coverage.snapshots(tx, replica.name()))
                        : Applied.of(tx, target.input()).numbers(),
                id -> database.inTransaction(other -> RequestLog.find(other, id))
                        .isPresent(),
                neededVersion));
    }

    private Request take(Replica replica, Target target, Dues.Due due, Applied before, Applied after) {
        Request input = due.input().request();
        Terms terms = due.input().terms();
        RequestLog.Plan plan = new RequestLog.Plan(
                replica.name(), target.name(), target.layer(), input.kind(), input.selection(), input.id(), terms);
        return log.run(plan, (tx, id) -> {
            if (!Applied.lock(tx, target.name()).equals(before)) {
                throw Refusal.conflict("Another loader has moved %s on meanwhile".formatted(target.name()));
            }
            after.store(tx, target.name());
            PackageTable changeLog = new PackageTable(tx);
            TargetTable table = tables.of(target);
            long received = 0;
            long written = 0;
            // A snapshot of some rows can also take a row out of the others, which only the DSO's change log tells.
            if (due.snapshot() == null || !(target.readsPsa() || terms.statesEverything())) {
                Feed feed = Feed.ofRequest(
                        database,
                        input.id(),
                        replica.lanes(),
                        target.readsPsa() && input.kind().isDelta() ? due.numbers() : Numbers.ALL);
                written += table.write(tx, id, feed, changeLog.of(id));
                received = feed.images();
            }
            if (due.snapshot() != null) {
                Feed rows = Feed.ofRequest(database, due.snapshot(), replica.lanes(), Numbers.ALL);
                List<String> region = requireNonNull(terms.replaces());
                written += before.numbers().isEmpty() && terms.statesEverything() && input.kind() != RequestKind.REPAIR
                        ? table.write(tx, id, rows, changeLog.of(id))
                        : table.replace(tx, id, rows, region, changeLog.of(id));
                received = rows.images();
                Omissions.mend(tx, target, region);
            }
            if (terms.omits() != null && target.readsPsa()) {
                Omissions.add(tx, target, id, Selection.widened(terms.omits(), target.selectable()));
            }
            changeLog.flush();
            return new RequestLog.Done(due.numbers(), received, written);
        });
    }
}
