package io.deltawerk.loader.upkeep;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.warehouse.CleanUp;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.catalog.DataSource;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Removes old requests from the log, and with them the PSA's and the change logs' packages. Targets keep their data.
 */
@Component
final class Cleaner {
    private final WarehouseDatabase database;
    private final Model model;
    private final Clock clock;

    Cleaner(WarehouseDatabase database, Model model, Clock clock) {
        this.database = database;
        this.model = model;
        this.clock = clock;
    }

    /** {@code name} is that of one PSA or target, or null for all. */
    CleanUp clean(@Nullable String name, Duration age, boolean dryRun) {
        Instant limit = clock.instant().minus(age);
        List<CleanUp.Part> parts = new ArrayList<>();
        for (DataSource dataSource : model.dataSources()) {
            Map<String, Request.Layer> layers = new LinkedHashMap<>(Map.of(dataSource.name(), Request.Layer.PSA));
            model.targetsOf(dataSource).forEach(target -> layers.put(target.name(), target.layer()));
            layers.keySet().removeIf(each -> name != null && !name.equals(each));
            if (!layers.isEmpty()) {
                parts.addAll(database.holding(
                        dataSource,
                        () -> database.inTransaction(tx -> {
                            Map<String, Numbers> held = model.targetsOf(dataSource).stream()
                                    .collect(Collectors.toMap(
                                            Target::name,
                                            target -> Applied.of(tx, target.name())
                                                    .numbers()));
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
    private CleanUp.Part clean(
            Transaction tx,
            String name,
            Request.Layer layer,
            Instant limit,
            Map<String, Numbers> held,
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
            RequestLog.remove(tx, doomed);
        }
        return new CleanUp.Part(name, layer, doomed.size(), bytes, note);
    }

    private List<String> owedTo(LoggedRequest request, Map<String, Numbers> held) {
        return model.targets().stream()
                .filter(target -> target.input().equals(request.request().target())
                        && request.isOwedTo(requireNonNull(held.get(target.name()))))
                .map(Target::name)
                .toList();
    }

    private @Nullable String whyKept(Transaction tx, LoggedRequest request, Map<String, Numbers> held, Set<Long> gone) {
        List<String> owed = new ArrayList<>(owedTo(request, held));
        if (request.terms().replaces() != null) {
            // A cube behind a DSO is compared with the snapshot too.
            RequestLog.readersOf(tx, List.of(request)).forEach(reader -> owed.addAll(owedTo(reader, held)));
        }
        if (!owed.isEmpty()) {
            return "Request %d and later ones stay, as %s has yet to take it. Run: deltawerk load %s"
                    .formatted(request.id(), String.join(" and ", owed), request.dataSource());
        }
        return Optional.ofNullable(request.request().input())
                .filter(input -> !gone.contains(input))
                .flatMap(input -> RequestLog.find(tx, input))
                .filter(input -> input.request().layer() == Request.Layer.DSO)
                .map(input -> "Request %d and later ones stay, as long as request %d of %s can be rolled back."
                        .formatted(request.id(), input.id(), input.request().target()))
                .orElse(null);
    }
}
