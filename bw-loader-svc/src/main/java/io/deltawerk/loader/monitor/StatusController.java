package io.deltawerk.loader.monitor;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.client.Station;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.warehouse.RealtimeState;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.psa.Coverage;
import io.deltawerk.loader.psa.PsaPosition;
import io.deltawerk.loader.realtime.Realtime;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.sql.Transaction;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class StatusController {
    private final WarehouseDatabase database;
    private final Model model;
    private final Upstream upstream;
    private final Realtime realtime;

    StatusController(WarehouseDatabase database, Model model, Upstream upstream, Realtime realtime) {
        this.realtime = realtime;
        this.database = database;
        this.model = model;
        this.upstream = upstream;
    }

    @Operation(summary = "Show what waits where, from the source system to the cubes")
    @GetMapping("/api/v1/warehouse/status")
    List<Station> status() {
        List<Station> stations = new ArrayList<>(upstream.queue().status());
        model.dataSources().stream()
                .map(realtime::state)
                .filter(RealtimeState::running)
                .forEach(state -> showRealtime(state, stations));
        stations.addAll(database.inSnapshot(tx ->
                model.targets().stream().map(target -> station(tx, target)).toList()));
        return stations;
    }

    /** Real time confirms only when it closes a request, so the queue still counts what is stored already. */
    private void showRealtime(RealtimeState state, List<Station> stations) {
        long confirmed = upstream.queue().subscriptions().stream()
                .filter(each -> each.dataSource().equals(state.dataSource())
                        && each.subscriber().equals(Subscription.WAREHOUSE))
                .map(Subscription::cut)
                .filter(Objects::nonNull)
                .mapToLong(Cut::postings)
                .sum();
        long stored = database.inTransaction(tx -> PsaPosition.of(tx, state.dataSource()))
                .map(psa -> psa.cut().postings())
                .orElse(0L);
        String note = state.problem() == null
                ? "Loading in real time"
                : "Real time is stuck, and keeps trying: " + state.problem();
        stations.replaceAll(station -> {
            if (!station.name().equals(state.dataSource()) || !Subscription.WAREHOUSE.equals(station.subscriber())) {
                return station;
            }
            long waiting = Math.max(0, station.postings() - (stored - confirmed));
            long luws = Math.min(waiting, requireNonNullElse(station.luws(), 0L));
            return new Station(
                    station.station(), station.name(), station.mode(), station.subscriber(), waiting, luws, note);
        });
    }

    private static Station station(Transaction tx, Target target) {
        String dataSource = target.dataSource().name();
        Numbers fetched = PsaPosition.of(tx, dataSource)
                .map(psa -> Numbers.upTo(psa.cut()))
                .orElse(Numbers.NONE);
        Applied applied = Applied.of(tx, target.name());
        Numbers owed = fetched.minus(applied.numbers());
        Request last =
                RequestLog.newest(tx, target.name(), 1).stream().findFirst().orElse(null);
        String load = "Run: deltawerk load " + dataSource;
        String note = null;
        if (last != null && last.status() == Request.Status.YELLOW) {
            note = "Request %d is running".formatted(last.id());
        } else if (Coverage.of(tx, dataSource).holdsNothing()) {
            note = "Not loaded yet. " + load;
        } else if (!owed.isEmpty()
                || (last != null
                        && last.status() == Request.Status.RED
                        && RequestLog.green(tx, target.input(), applied.examined()).stream()
                                .anyMatch(input -> input.isOwedTo(applied.numbers())))) {
            note = last != null && last.status() == Request.Status.RED
                    ? last.describeFailure() + (last.namesRemedy() ? "" : " " + load)
                    : load;
        }
        return new Station(target.layer().toString(), target.name(), null, null, owed.postings(), null, note);
    }
}
