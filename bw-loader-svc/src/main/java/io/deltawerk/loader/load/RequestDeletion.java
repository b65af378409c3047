package io.deltawerk.loader.load;

import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.cube.CubeTable;
import io.deltawerk.loader.dso.DsoTable;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Deletes a request with all that stands on it. A DSO's request takes the later ones along, and each takes the cube
 * requests that read its change log. What a target loses, the next load brings back from the PSA.
 */
@Component
final class RequestDeletion {
    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;

    RequestDeletion(WarehouseDatabase database, Catalog catalog, Model model) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
    }

    List<Request> delete(long id, boolean force, boolean dryRun) {
        DataSource dataSource = catalog.dataSource(
                database.inTransaction(tx -> RequestLog.get(tx, id)).dataSource());
        return database.holding(
                dataSource,
                () -> database.inTransaction(tx -> {
                    LoggedRequest request = RequestLog.get(tx, id);
                    List<LoggedRequest> doomed = cascade(tx, request);
                    if (!force) {
                        checkNothingIsLost(tx, dataSource, request, doomed);
                    }
                    if (!dryRun) {
                        doomed.stream()
                                .filter(each -> each.request().layer() != Request.Layer.PSA
                                        && !each.numbers().isEmpty())
                                .collect(Collectors.groupingBy(
                                        each -> each.request().target()))
                                .forEach((target, requests) -> takeOut(tx, target, requests));
                        RequestLog.remove(tx, doomed);
                    }
                    return doomed.stream().map(LoggedRequest::request).toList();
                }));
    }

    private static List<LoggedRequest> cascade(Transaction tx, LoggedRequest request) {
        if (request.request().layer() != Request.Layer.DSO || request.request().status() != Request.Status.GREEN) {
            return List.of(request);
        }
        List<LoggedRequest> activations = RequestLog.green(tx, request.request().target(), request.id() - 1);
        return Stream.concat(activations.stream(), RequestLog.readersOf(tx, activations).stream())
                .sorted(Comparator.comparing(LoggedRequest::id))
                .toList();
    }

    private void checkNothingIsLost(
            Transaction tx, DataSource dataSource, LoggedRequest request, List<LoggedRequest> doomed) {
        Numbers staying = LoggedRequest.numbersOf(RequestLog.green(tx, dataSource.name(), 0).stream()
                .filter(each -> each.id() != request.id())
                .toList());
        Numbers lastCopy = LoggedRequest.numbersOf(doomed).minus(staying);
        boolean ofPsa = request.request().layer() == Request.Layer.PSA;
        List<String> losers = model.targetsOf(dataSource).stream()
                .filter(target -> target.input().equals(dataSource.name()))
                .map(Target::name)
                .filter(target -> ofPsa
                        ? !lastCopy.minus(Applied.of(tx, target).numbers()).isEmpty()
                        : target.equals(request.request().target()) && !lastCopy.isEmpty())
                .toList();
        if (!losers.isEmpty()) {
            String cause = ofPsa
                    ? "%s has not applied it, and deleting it is final. Run: deltawerk load %s"
                            .formatted(String.join(" and ", losers), dataSource.name())
                    : "the PSA no longer holds its data, so no load could bring it back. Keep it";
            throw Refusal.conflict("Cannot delete request %d: %s, or delete it all the same with --force."
                    .formatted(request.id(), cause));
        }
    }

    private void takeOut(Transaction tx, String target, List<LoggedRequest> requests) {
        Numbers left = Applied.lock(tx, target).numbers().minus(LoggedRequest.numbersOf(requests));
        if (left.isEmpty()) {
            // Much faster, and it also clears what was written by hand.
            tx.execute("DELETE FROM " + Sql.publicTable(target));
        } else if (requests.get(0).request().layer() == Request.Layer.CUBE) {
            CubeTable.removeFacts(tx, target, RequestLog.ids(requests));
        } else {
            new DsoTable(database, (Target.Dso) model.target(target)).rollBack(tx, RequestLog.ids(requests));
        }
        new Applied(left, 0).store(tx, target);
    }
}
