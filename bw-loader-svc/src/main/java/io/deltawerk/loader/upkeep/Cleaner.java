package io.deltawerk.loader.upkeep;

import static java.util.stream.Collectors.joining;

import io.deltawerk.client.warehouse.CleanUp;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.sql.Transaction;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Removes old requests from the log, and with them the PSA's and the change logs' packages. Targets keep their data.
 */
@Component
public final class Cleaner {
    private final WarehouseDatabase database;
    private final Model model;
    private final Clock clock;

    Cleaner(WarehouseDatabase database, Model model, Clock clock) {
        this.database = database;
        this.model = model;
        this.clock = clock;
    }

    /** {@code name} is that of one DataSource or target, or null for all. */
    public CleanUp clean(@Nullable String name, Duration age, boolean dryRun) {
        Instant limit = clock.instant().minus(age);
        List<CleanUp.Part> parts = new ArrayList<>();
        for (Origin origin : model.origins()) {
            Map<String, Request.Layer> layers = new LinkedHashMap<>();
            if (name == null || name.equals(origin.dataSource())) {
                layers.put(origin.name(), Request.Layer.PSA);
            }
            model.flowsOf(origin).stream()
                    .filter(flow -> name == null || name.equals(flow.target().name()))
                    .forEach(flow -> layers.put(flow.name(), flow.target().layer()));
            if (!layers.isEmpty()) {
                parts.addAll(database.holding(
                        origin.dataSource(),
                        () -> database.inTransaction(tx -> {
                            Map<Flow, Numbers> held = new LinkedHashMap<>();
                            model.flowsOf(origin)
                                    .forEach(flow -> held.put(
                                            flow, Applied.of(tx, flow.name()).numbers()));
                            Set<Long> gone = new HashSet<>();
                            return layers.entrySet().stream()
                                    .map(layer ->
                                            clean(tx, layer.getKey(), layer.getValue(), limit, held, gone, dryRun))
                                    .toList();
                        })));
            }
        }
        return new CleanUp(parts);
    }

    /** Requests go oldest first and without gaps, as deleting a later one must find all that stand on it. */
    private static CleanUp.Part clean(
            Transaction tx,
            String name,
            Request.Layer layer,
            Instant limit,
            Map<Flow, Numbers> held,
            Set<Long> gone,
            boolean dryRun) {
        List<LoggedRequest> doomed = new ArrayList<>();
        String note = null;
        for (LoggedRequest request : RequestLog.startedBefore(tx, name, limit)) {
            note = request.isGreen() ? whyKept(tx, request, held, gone) : null;
            if (note != null) {
                break;
            }
            doomed.add(request);
            gone.add(request.id());
        }
        long bytes = PackageTable.bytesOf(tx, RequestLog.ids(doomed));
        if (!dryRun) {
            ErrorStack.settle(tx, RequestLog.ids(doomed));
            RequestLog.remove(tx, doomed);
        }
        return new CleanUp.Part(name, layer, doomed.size(), bytes, note);
    }

    private static List<Flow> owedTo(LoggedRequest request, Map<Flow, Numbers> held) {
        return held.entrySet().stream()
                .filter(flow -> flow.getKey().input().equals(request.flow()) && request.isOwedTo(flow.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static @Nullable String whyKept(
            Transaction tx, LoggedRequest request, Map<Flow, Numbers> held, Set<Long> gone) {
        List<Flow> owed = new ArrayList<>(owedTo(request, held));
        if (request.terms().replaces() != null) {
            // A cube behind a DSO is compared with the snapshot too.
            RequestLog.readersOf(tx, request.flow(), List.of(request))
                    .forEach(reader -> owed.addAll(owedTo(reader, held)));
        }
        if (!owed.isEmpty()) {
            return "Request %d and later ones stay, as %s has yet to take it. Run: %s"
                    .formatted(
                            request.id(),
                            owed.stream().map(Flow::name).collect(joining(" and ")),
                            owed.get(0).runCommand());
        }
        if (request.isOfPsa()
                && held.keySet().stream()
                        .anyMatch(flow -> flow.readsPsa() && flow.route().full())
                && RequestLog.green(tx, request.flow(), request.id()).stream()
                        .noneMatch(later -> later.terms().statesEverything())) {
            return ("Request %d and later ones stay, as a full DTP reads them in each run. A snapshot"
                            + " or a repair ends that.")
                    .formatted(request.id());
        }
        return Optional.ofNullable(request.request().input())
                .filter(input -> !gone.contains(input))
                .flatMap(input -> RequestLog.find(tx, input))
                .filter(input -> input.request().layer() == Request.Layer.DSO)
                .map(input -> "Request %d and later ones stay, as long as request %d of %s can be rolled back."
                        .formatted(request.id(), input.id(), input.flow()))
                .orElse(null);
    }
}
