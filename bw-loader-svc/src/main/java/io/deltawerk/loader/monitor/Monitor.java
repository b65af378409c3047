package io.deltawerk.loader.monitor;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.Station;
import io.deltawerk.client.Station.Kind;
import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.Overview;
import io.deltawerk.client.warehouse.RealtimeState;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.accelerator.Accelerator;
import io.deltawerk.loader.accelerator.Accelerators;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.hub.Hub;
import io.deltawerk.loader.install.TargetTables;
import io.deltawerk.loader.load.Onward;
import io.deltawerk.loader.masterdata.ChangeRuns;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.psa.OriginState;
import io.deltawerk.loader.psa.PsaPosition;
import io.deltawerk.loader.realtime.Realtime;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.loader.scheduler.Scheduler;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.request.Ages;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.catalog.DataSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** What waits where, and what needs attention. */
@Component
final class Monitor {
    private static final Set<Kind> OF_APPLICATIONS = Set.of(Kind.OUTBOX, Kind.EXTRACTION_QUEUE, Kind.UPDATE_QUEUE);

    private static final Set<Kind> TARGETS = Set.of(Kind.DSO, Kind.CUBE);

    private final WarehouseDatabase database;
    private final Model model;
    private final Upstream upstream;
    private final Realtime realtime;
    private final Accelerators accelerators;
    private final Scheduler scheduler;
    private final TargetTables tables;
    private final Ages ages;
    private final Clock clock;

    Monitor(
            WarehouseDatabase database,
            Model model,
            Upstream upstream,
            Realtime realtime,
            Accelerators accelerators,
            Scheduler scheduler,
            TargetTables tables,
            Broker broker,
            Clock clock) {
        this.database = database;
        this.model = model;
        this.upstream = upstream;
        this.realtime = realtime;
        this.accelerators = accelerators;
        this.scheduler = scheduler;
        this.tables = tables;
        this.ages = new Ages(broker);
        this.clock = clock;
    }

    /** Ages take a look into the topics. */
    List<Station> stations(boolean withAges) {
        List<Station> stations = beforeWarehouse(withAges);
        stations.addAll(inWarehouse(withAges));
        return stations;
    }

    /** It shows the warehouse also while the other services do not answer. */
    Overview overview() {
        List<Station> stations = new ArrayList<>();
        try {
            stations.addAll(beforeWarehouse(true));
        } catch (ApiException e) {
            stations.add(Station.notice(Kind.SERVICE, "source and queue", e.getMessage())
                    .failing(true));
        }
        stations.addAll(inWarehouse(true));
        Instant now = clock.instant();
        return new Overview(
                now,
                stations,
                model.flows().stream().map(flow -> leg(flow, stations, now)).toList());
    }

    private List<Station> beforeWarehouse(boolean withAges) {
        List<Station> stations = new ArrayList<>(
                upstream.isAbsent() ? List.of() : upstream.queue().status(withAges));
        model.ownDataSources().stream()
                .map(realtime::state)
                .filter(RealtimeState::running)
                .forEach(state -> stations.replaceAll(station ->
                        isOwnDeltaQueue(station, state.dataSource()) ? inRealtime(station, state, withAges) : station));
        return stations;
    }

    private List<Station> inWarehouse(boolean withAges) {
        Design design = model.design();
        List<Station> stations = new ArrayList<>();
        database.inSnapshot(tx -> {
            for (Origin origin : model.origins()) {
                RequestLog.last(tx, origin.name())
                        .filter(last -> last.status() == Request.Status.RED)
                        .ifPresent(red ->
                                stations.add(Station.notice(Kind.PSA, origin.name(), failure(red, origin.load()))
                                        .failing(true)));
            }
            for (Flow flow : model.flows()) {
                if (!(flow.origin().isOwn() && upstream.isAbsent())) {
                    stations.add(station(tx, flow, withAges));
                }
                long held = ErrorStack.size(tx, flow);
                if (held > 0) {
                    stations.add(Station.of(Kind.ERROR_STACK, flow.name(), held, ErrorStack.describe(flow, held))
                            .failing(true));
                }
            }
            design.masterData().values().stream()
                    .flatMap(List::stream)
                    .filter(table -> ChangeRuns.isPending(tx, table))
                    .forEach(table -> stations.add(
                            Station.notice(Kind.MASTER_DATA, table, "Changes wait. Run: deltawerk changerun")));
            stations.addAll(Hub.waiting(tx, design));
            return stations.addAll(scheduler.stations(tx));
        });
        design.cubes()
                .forEach(cube -> accelerators
                        .of(cube.name())
                        .map(Accelerator::problem)
                        .ifPresent(problem -> stations.add(Station.notice(
                                        Kind.ACCELERATOR, cube.name(), problem + ". Queries read the facts meanwhile.")
                                .failing(true))));
        return stations;
    }

    /** Real time confirms only when it closes a request, so the queue still counts what is stored already. */
    private Station inRealtime(Station station, RealtimeState state, boolean withAges) {
        String name = state.dataSource();
        Optional<PsaPosition> position = database.inTransaction(tx -> PsaPosition.of(tx, name));
        long stored = position.map(psa -> psa.cut().postings()).orElse(0L);
        long waiting = Math.max(0, station.postings() - (stored - requireNonNullElse(station.passed(), 0L)));
        return Station.of(
                        station.station(),
                        name,
                        waiting,
                        state.problem() == null
                                ? "Loading in real time"
                                : "Real time is stuck, and keeps trying: " + state.problem())
                .in(station.mode(), station.subscriber(), Math.min(waiting, requireNonNullElse(station.luws(), 0L)))
                .failing(state.problem() != null)
                .flowing(
                        stored,
                        position.filter(psa -> withAges && waiting > 0)
                                .flatMap(psa -> ages.after(
                                        name,
                                        psa.position(),
                                        () -> tables.psaOf(model.design().extractor(name))))
                                .orElse(null));
    }

    private Overview.Leg leg(Flow flow, List<Station> stations, Instant now) {
        Origin origin = flow.origin();
        DataSource dataSource = model.design().extractor(origin.dataSource()).dataSource();
        Predicate<Station> isBefore = station -> station.station() == Kind.SERVICE
                || isOwnDeltaQueue(station, dataSource.name())
                || (station.name().equals(dataSource.application())
                        && (OF_APPLICATIONS.contains(station.station())
                                || (station.station() == Kind.V2_UPDATE
                                        && station.mode() == UpdateMode.UNSERIALIZED_V3)));
        List<Station> onTheWay = stations.stream()
                .filter(station -> (origin.isOwn() && isBefore.test(station))
                        || (TARGETS.contains(station.station())
                                && flow.lineage().anyMatch(each -> each.name().equals(station.name()))))
                .toList();
        boolean isEmpty =
                onTheWay.stream().noneMatch(station -> station.postings() > 0 || station.station() == Kind.SERVICE);
        Double lag = onTheWay.stream()
                .map(Station::oldest)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .or(() -> Optional.of(now).filter(time -> isEmpty))
                .map(oldest -> Math.max(0, Duration.between(oldest, now).toMillis()) / 1e3)
                .orElse(null);
        return new Overview.Leg(
                flow.name(),
                flow.target().name(),
                flow.readsPsa() ? null : flow.input(),
                dataSource.name(),
                origin.isOwn() ? dataSource.application() : null,
                origin.source(),
                origin.isOwn() && realtime.state(dataSource).running(),
                lag);
    }

    private static boolean isOwnDeltaQueue(Station station, String dataSource) {
        return station.station() == Kind.DELTA_QUEUE
                && station.name().equals(dataSource)
                && Subscription.WAREHOUSE.equals(station.subscriber());
    }

    private static Station station(Transaction tx, Flow flow, boolean withAges) {
        Numbers taken = OriginState.taken(tx, flow.origin());
        Applied applied = Applied.of(tx, flow.name());
        Numbers owed = taken.minus(applied.numbers()).postingsOnly();
        Request last = RequestLog.last(tx, flow.name()).orElse(null);
        boolean isRed = last != null && last.status() == Request.Status.RED;

        String note = null;
        if (last != null && last.status() == Request.Status.YELLOW) {
            note = "Request %d is running".formatted(last.id());
        } else if (taken.isEmpty()) {
            note = "Not loaded yet. Run: " + flow.origin().load();
        } else if (!owed.isEmpty() || Onward.isBehind(tx, flow)) {
            note = last != null && isRed ? failure(last, flow.runCommand()) : "Run: " + flow.runCommand();
        }
        return Station.of(
                        flow.target().layer() == Request.Layer.CUBE ? Kind.CUBE : Kind.DSO,
                        flow.name(),
                        owed.postings(),
                        note)
                .failing(isRed && note != null)
                .flowing(
                        applied.numbers().postings(),
                        withAges && note != null
                                ? PackageTable.firstTimeAfter(tx, flow.input(), applied.examined())
                                        .orElse(null)
                                : null);
    }

    private static String failure(Request red, String command) {
        return red.describeFailure() + (red.namesRemedy() ? "" : " Run: " + command);
    }
}
