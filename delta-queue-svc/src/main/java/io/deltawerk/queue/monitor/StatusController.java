package io.deltawerk.queue.monitor;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.Station;
import io.deltawerk.client.Station.Kind;
import io.deltawerk.client.queue.Outlet;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.ApplicationState;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.History;
import io.deltawerk.client.source.SourceApi;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.request.Ages;
import io.deltawerk.platform.request.Remedy;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.queue.SourceSystem;
import io.deltawerk.queue.collection.Advice;
import io.deltawerk.queue.collection.Bookmark;
import io.deltawerk.queue.collection.Ledger;
import io.deltawerk.queue.collection.Schedules;
import io.deltawerk.queue.outlet.Outlets;
import io.deltawerk.queue.subscription.RequestTable;
import io.deltawerk.queue.subscription.StoredRequest;
import io.deltawerk.schemas.delta.Topics;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What waits where. The figures come from counters that commit with the data, never from Kafka's offsets. */
@RestController
final class StatusController {

    private final QueueDatabase database;

    private final SourceApi source;
    private final Ledger ledger;
    private final Outlets outlets;
    private final SourceSystem system;
    private final Ages ages;

    StatusController(QueueDatabase database, SourceSystem source, Ledger ledger, Outlets outlets, Broker broker) {
        this.ages = new Ages(broker);
        this.system = source;
        this.outlets = outlets;
        this.database = database;

        this.source = source.api();
        this.ledger = ledger;
    }

    @Operation(summary = "Show what waits in the source system and in the queues (SM13, LBWQ, RSA7)")
    @GetMapping("/api/v1/queue/status")
    List<Station> status(@RequestParam(name = "ages", defaultValue = "false") boolean withAges) {
        List<ApplicationState> states = source.applications();
        Map<String, History> histories = new HashMap<>();
        states.forEach(state -> state.dataSources().forEach(each -> histories.put(each, source.history(each))));
        List<Outlet> stuck = outlets.list().stream()
                .filter(outlet -> outlet.problem() != null)
                .toList();
        return database.inSnapshot(tx -> {
            List<Station> stations = new ArrayList<>();
            for (ApplicationState state : states) {
                stations.add(station(Kind.V2_UPDATE, state, state.awaitingV2() + state.failedV2(), v2Note(state))
                        .failing(v2Note(state) != null));
                stations.add(station(Kind.OUTBOX, state, state.inOutbox(), outboxNote(state))
                        .failing(outboxNote(state) != null)
                        .flowing(sent(state), state.oldestInOutbox()));
                stations.add(queue(tx, Kind.EXTRACTION_QUEUE, state, Topics.extraction(state.application()), withAges));
                stations.add(queue(tx, Kind.UPDATE_QUEUE, state, Topics.update(state.application()), withAges));
                for (String dataSource : state.dataSources()) {
                    stations.addAll(
                            deltaQueue(tx, state, dataSource, requireNonNull(histories.get(dataSource)), withAges));
                }
            }
            stuck.forEach(outlet -> stations.add(Station.of(Kind.OUTLET, outlet.topic(), 0, outlet.problem())
                    .in(null, outlet.subscriber(), null)
                    .failing(true)));
            return stations;
        });
    }

    private Station queue(Transaction tx, Kind kind, ApplicationState state, String topic, boolean withAges) {
        long waiting = ledger.waiting(tx, state, topic);
        Optional<Schedules.Entry> schedule = Schedules.all(tx).stream()
                .filter(entry -> entry.application().equals(state.application()))
                .findFirst();
        String note = schedule.map(entry -> entry.problem() == null
                        ? "Collected every %d s".formatted(entry.everySeconds())
                        : "The scheduled collective run failed, and is tried again: " + entry.problem())
                .orElse(waiting == 0 ? null : "Run: deltawerk collect " + state.application());
        Bookmark place = ledger.place(tx, topic, state.lanes());
        return station(kind, state, waiting, note)
                .failing(schedule.map(Schedules.Entry::problem).isPresent())
                .flowing(
                        place.postings(),
                        withAges && waiting > 0
                                ? ages.inQueue(topic, place.offsets(), place.taken())
                                        .orElse(null)
                                : null);
    }

    private List<Station> deltaQueue(
            Transaction tx, ApplicationState state, String dataSource, History history, boolean withAges) {
        long direct = state.sent().getOrDefault(Topics.delta(dataSource), 0L);
        Ledger.Volume collected = ledger.delivered(tx, dataSource);
        Cut sent = state.handedOver().get(dataSource);
        // The counters are off after a restore, so the source's numbers go first wherever they tell.
        long postings = sent != null && ledger.waiting(tx, state) == 0
                ? sent.postings()
                : Math.min(direct + collected.postings(), history.cut().postings());
        List<Station> stations = new ArrayList<>();
        for (StoredRequest last : RequestTable.latest(tx, dataSource)) {
            Cut cut = last.position().cut();
            long waiting = Math.max(0, postings - cut.postings());
            Ledger.Volume bundled = ledger.after(tx, dataSource, cut);
            // Whatever waits outside the collective runs' LUWs came by direct delta, one LUW each.
            long luws = Math.min(waiting, bundled.luws() + Math.max(0, waiting - bundled.postings()));
            String fault = fault(last, history);
            stations.add(Station.of(Kind.DELTA_QUEUE, dataSource, waiting, fault == null ? note(last, waiting) : fault)
                    .in(state.mode(), last.request().subscriber(), luws)
                    .failing(fault != null)
                    .flowing(
                            cut.postings(),
                            withAges && waiting > 0 && fault == null
                                    ? ages.after(
                                                    dataSource,
                                                    last.position(),
                                                    () -> system.version(dataSource)
                                                            .codec())
                                            .orElse(null)
                                    : null));
        }
        if (stations.isEmpty()) {
            stations.add(Station.of(
                            Kind.DELTA_QUEUE,
                            dataSource,
                            postings,
                            history.active() ? "No subscriber; all that has arrived" : "Not active")
                    .in(state.mode(), null, direct + collected.luws()));
        }
        return stations;
    }

    private static @Nullable String fault(StoredRequest last, History history) {
        QueueRequest request = last.request();
        if (!history.active()) {
            return "Not active. Run: deltawerk datasource activate " + request.dataSource();
        }
        return Remedy.fork(request.dataSource(), request.subscriber(), last.position(), history);
    }

    private static @Nullable String note(StoredRequest last, long waiting) {
        QueueRequest request = last.request();
        List<String> notes = new ArrayList<>();
        if (!last.isConfirmed()) {
            notes.add("Its %s request %d is not confirmed".formatted(request.kind(), request.id()));
        }
        if (waiting > 0 && !request.subscriber().equals(Subscription.WAREHOUSE)) {
            notes.add("Kept until it fetches; if it is abandoned, run: deltawerk subscribers remove %s %s"
                    .formatted(request.dataSource(), request.subscriber()));
        }
        return notes.isEmpty() ? null : String.join(". ", notes);
    }

    /** A direct posting goes into several topics, and is counted by the busiest. */
    private static long sent(ApplicationState state) {
        ToLongFunction<String> into = topic -> state.sent().getOrDefault(topic, 0L);
        return into.applyAsLong(Topics.extraction(state.application()))
                + into.applyAsLong(Topics.update(state.application()))
                + state.dataSources().stream()
                        .map(Topics::delta)
                        .mapToLong(into)
                        .max()
                        .orElse(0);
    }

    private static Station station(Kind kind, ApplicationState state, long postings, @Nullable String note) {
        return Station.of(kind, state.application(), postings, note).in(state.mode(), null, null);
    }

    private static @Nullable String v2Note(ApplicationState state) {
        if (state.v2Problem() != null) {
            return "V2 does not run, and keeps trying: " + state.v2Problem();
        }
        return state.failedV2() == 0 ? null : Advice.failedV2(state);
    }

    private static @Nullable String outboxNote(ApplicationState state) {
        if (state.relayProblem() != null) {
            return state.relayProblem();
        }
        return state.switching() ? Advice.unfinishedSwitch(state) : null;
    }
}
