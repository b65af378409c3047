package io.deltawerk.loader.request;

import static java.util.Objects.requireNonNull;

import io.deltawerk.platform.sql.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes a DataSource's targets forget posting numbers, when the delta starts over and may use them again. */
public final class Renumbering {
    private Renumbering() {}

    /** The PSA is emptied. Each request of a target stands only for itself from now on, and can still be deleted. */
    public static void startOver(Transaction tx, String dataSource) {
        RequestLog.remove(tx, RequestLog.green(tx, dataSource, 0));
        Map<String, List<LoggedRequest>> byTarget = new HashMap<>();
        tx.sql("SELECT name FROM target WHERE datasource = ?")
                .param(dataSource)
                .query((row, n) -> row.getString(1))
                .list()
                .forEach(target -> byTarget.put(target, RequestLog.green(tx, target, 0)));
        Map<Long, LoggedRequest> byId = byTarget.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toMap(LoggedRequest::id, request -> request));
        byTarget.forEach((target, requests) -> {
            Applied applied = Applied.lock(tx, target);
            boolean holdsUnlogged =
                    !applied.numbers().minus(LoggedRequest.numbersOf(requests)).isEmpty();
            List<Numbers> held = new ArrayList<>(List.of(holdsUnlogged ? Numbers.ofRequest(0) : Numbers.NONE));
            for (LoggedRequest request : requests) {
                LoggedRequest input = request.request().input() == null
                        ? null
                        : byId.get(request.request().input());
                Numbers own = input == null ? Numbers.ofRequest(request.id()) : idsRead(request, input, byTarget);
                tx.sql("UPDATE request SET numbers = ? WHERE id = ?")
                        .params(own.toStored(), request.id())
                        .update();
                held.add(own);
            }
            applied.with(Numbers.union(held.stream()), 0).store(tx, target);
        });
    }

    /** A cube's request stands for its DSO's, and if it stated all rows, for the earlier ones that it spared. */
    private static Numbers idsRead(
            LoggedRequest request, LoggedRequest input, Map<String, List<LoggedRequest>> byTarget) {
        List<LoggedRequest> candidates = request.terms().statesEverything()
                ? requireNonNull(byTarget.get(input.request().target()))
                : List.of(input);
        return Numbers.union(candidates.stream()
                .filter(each -> each.id() == input.id() || !each.isOwedTo(request.numbers()))
                .map(each -> Numbers.ofRequest(each.id())));
    }
}
