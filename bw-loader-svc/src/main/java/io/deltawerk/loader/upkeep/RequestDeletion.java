package io.deltawerk.loader.upkeep;

import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.cube.CubeTable;
import io.deltawerk.loader.dso.DsoTable;
import io.deltawerk.loader.load.TargetTables;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.table.Omissions;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Deletes a request with all that stands on it. What a target loses, the next load brings back from its input. */
@Component
final class RequestDeletion {
    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;
    private final TargetTables tables;

    RequestDeletion(WarehouseDatabase database, Catalog catalog, Model model, TargetTables tables) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
        this.tables = tables;
    }

    List<Request> delete(long id, boolean force, boolean dryRun) {
        DataSource dataSource = catalog.dataSource(
                database.inTransaction(tx -> RequestLog.get(tx, id)).dataSource());
        return database.holding(
                dataSource,
                () -> database.inTransaction(tx -> {
                    LoggedRequest request = RequestLog.get(tx, id);
                    List<LoggedRequest> doomed = cascade(tx, request);
                    if (!force && request.isGreen()) {
                        checkNothingIsLost(tx, dataSource, request, doomed);
                    }
                    if (!dryRun) {
                        doomed.stream()
                                .filter(each -> each.request().layer() != Request.Layer.PSA && each.isGreen())
                                .collect(Collectors.groupingBy(
                                        each -> each.request().target()))
                                .forEach((target, requests) -> takeOut(tx, target, requests));
                        Omissions.remove(tx, RequestLog.ids(doomed));
                        RequestLog.remove(tx, doomed);
                    }
                    return doomed.stream().map(LoggedRequest::request).toList();
                }));
    }

    /** A DSO's request takes the later ones along, and each takes the cube requests that read its change log. */
    private static List<LoggedRequest> cascade(Transaction tx, LoggedRequest request) {
        if (!request.isGreen() || request.request().layer() == Request.Layer.PSA) {
            return List.of(request);
        }
        NavigableMap<Long, LoggedRequest> doomed = new TreeMap<>();
        List<LoggedRequest> ofCubes = List.of(request);
        if (request.request().layer() == Request.Layer.DSO) {
            List<LoggedRequest> activations = withLater(tx, request);
            activations.forEach(each -> doomed.put(each.id(), each));
            ofCubes = RequestLog.readersOf(tx, activations);
        }
        // Deltas add up in any order. Any other request booked a difference, and could not do so again after later
        // ones.
        for (LoggedRequest ofCube : ofCubes) {
            if (!doomed.containsKey(ofCube.id())) {
                (ofCube.isDelta() ? List.of(ofCube) : withLater(tx, ofCube))
                        .forEach(each -> doomed.put(each.id(), each));
            }
        }
        return List.copyOf(doomed.values());
    }

    private static List<LoggedRequest> withLater(Transaction tx, LoggedRequest request) {
        return RequestLog.green(tx, request.request().target(), request.id() - 1);
    }

    private void checkNothingIsLost(
            Transaction tx, DataSource dataSource, LoggedRequest request, List<LoggedRequest> doomed) {
        Numbers inOtherDeltas = LoggedRequest.numbersOf(RequestLog.green(tx, dataSource.name(), 0).stream()
                .filter(each -> each.isDelta() && each.id() != request.id())
                .toList());
        if (request.request().layer() == Request.Layer.PSA) {
            List<String> losers = model.targetsOf(dataSource).stream()
                    .filter(target -> target.readsPsa()
                            && request.isOwedTo(
                                    Applied.of(tx, target.name()).numbers().plus(inOtherDeltas)))
                    .map(Target::name)
                    .toList();
            if (!losers.isEmpty()) {
                throw refusal(
                        request,
                        "%s has not applied it, and deleting it is final. Run: deltawerk load %s"
                                .formatted(String.join(" and ", losers), dataSource.name()));
            }
            return;
        }
        for (LoggedRequest each : doomed) {
            boolean readsPsa = model.targetsOf(dataSource).stream()
                    .anyMatch(target -> target.readsPsa()
                            && target.name().equals(each.request().target()));
            boolean repeated = readsPsa
                    && each.isDelta()
                    && each.numbers().minus(inOtherDeltas).isEmpty();
            if (!repeated && !hasItsInput(tx, each)) {
                throw refusal(
                        request,
                        "the input of request %d is gone, so only a repair could bring its data back. Keep it"
                                .formatted(each.id()));
            }
        }
    }

    /** A cube behind a DSO is compared with the snapshot in the PSA too. */
    private static boolean hasItsInput(Transaction tx, LoggedRequest request) {
        Long input = request.request().input();
        return input == null
                || RequestLog.find(tx, input)
                        .filter(found -> request.terms().replaces() == null || hasItsInput(tx, found))
                        .isPresent();
    }

    private static Refusal refusal(LoggedRequest request, String causeAndRemedy) {
        return Refusal.conflict("Cannot delete request %d: %s, or delete it all the same with --force."
                .formatted(request.id(), causeAndRemedy));
    }

    private void takeOut(Transaction tx, String target, List<LoggedRequest> requests) {
        Applied applied = Applied.lock(tx, target);
        Numbers left = applied.numbers().minus(LoggedRequest.numbersOf(requests));
        if (left.isEmpty()) {
            // Much faster, and it also clears what was written by hand.
            tx.execute("DELETE FROM " + Sql.publicTable(target));
        } else if (requests.get(0).request().layer() == Request.Layer.CUBE) {
            CubeTable.removeFacts(tx, target, RequestLog.ids(requests));
        } else {
            ((DsoTable) tables.of(model.target(target))).rollBack(tx, RequestLog.ids(requests));
        }
        applied.with(left, 0).store(tx, target);
    }
}
