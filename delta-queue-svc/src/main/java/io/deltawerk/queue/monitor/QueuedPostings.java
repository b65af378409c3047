package io.deltawerk.queue.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import io.deltawerk.client.Station;
import io.deltawerk.client.queue.Queued;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.ApplicationState;
import io.deltawerk.platform.kafka.Broker;
import io.deltawerk.platform.kafka.TopicPeek;
import io.deltawerk.platform.version.Version;
import io.deltawerk.platform.web.Records;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.queue.SourceSystem;
import io.deltawerk.queue.collection.Advice;
import io.deltawerk.queue.collection.Bookmark;
import io.deltawerk.queue.collection.Ledger;
import io.deltawerk.queue.subscription.RequestTable;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.avro.UpdateCodec;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Lanes;
import io.deltawerk.schemas.delta.Topics;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Finds the newest postings that wait in an application's topics: all, or those of one document. */
@RestController
final class QueuedPostings {
    private static final long MOST_BYTES_PER_TOPIC = 4 << 20;
    private static final int MOST_PER_TOPIC = 50;

    private record Hit(
            String dataSource, int schemaId, @Nullable String luw, Heading heading, EncodedDelta delta) {}

    private final QueueDatabase database;
    private final SourceSystem source;
    private final Ledger ledger;
    private final Broker broker;

    QueuedPostings(QueueDatabase database, SourceSystem source, Ledger ledger, Broker broker) {
        this.database = database;
        this.source = source;
        this.ledger = ledger;
        this.broker = broker;
    }

    @Operation(
            summary = "List the newest postings that wait for the collective run (LBWQ, SM13). With a document: "
                    + "its postings there, and those in the delta queues that the warehouse has not confirmed")
    @GetMapping("/api/v1/queue/applications/{application}/postings")
    Queued list(@PathVariable String application, @RequestParam(required = false) @Nullable String document) {
        ApplicationState state = source.api().application(application);
        Search search = new Search(state, document);
        // In the direction of travel, so that a posting which moves on meanwhile is met again.
        search.beforeCollectiveRun(Station.Kind.EXTRACTION_QUEUE, Topics.extraction(state.application()));
        search.beforeCollectiveRun(Station.Kind.UPDATE_QUEUE, Topics.update(state.application()));
        if (document != null) {
            state.dataSources().forEach(search::inDeltaQueue);
        }
        if (state.inOutbox() > 0 && (state.relayProblem() != null || state.switching())) {
            search.notes.add("%d posting(s) wait in the outbox, and are not shown. See: deltawerk status"
                    .formatted(state.inOutbox()));
        }
        if (state.failedV2HoldsDelta()) {
            search.notes.add(Advice.failedV2(state));
        }
        return new Queued(state.lanes(), search.entries, search.notes);
    }

    private final class Search {
        final List<Queued.Entry> entries = new ArrayList<>();
        final List<String> notes = new ArrayList<>();
        private final ApplicationState state;
        private final @Nullable String document;
        private final Map<String, Version> versions = new HashMap<>();
        private final Map<String, LuwCodec> codecs = new HashMap<>();

        Search(ApplicationState state, @Nullable String document) {
            this.state = state;
            this.document = document;
        }

        void beforeCollectiveRun(Station.Kind station, String topic) {
            if (state.relayProblem() != null || database.inTransaction(tx -> ledger.waiting(tx, state, topic)) == 0) {
                return;
            }
            Bookmark mark = database.inTransaction(tx -> ledger.place(tx, topic, state.lanes()));
            search(
                    station,
                    topic,
                    mark.offsets(),
                    entry -> UpdateCodec.decode(entry.value()).stream()
                            .skip(
                                    entry.offset() == mark.offsets().get(entry.lane())
                                            ? mark.taken().get(entry.lane())
                                            : 0)
                            .filter(update -> document == null || document.equals(update.document()))
                            .flatMap(update -> update.parts().stream())
                            .map(part -> new Hit(
                                    part.name(), part.schemaId(), null, Heading.of(part.delta()), part.delta())));
        }

        void inDeltaQueue(String dataSource) {
            if (state.relayProblem() != null) {
                return;
            }
            List<Long> confirmed = database.inTransaction(tx -> RequestTable.latest(tx, dataSource)).stream()
                    .filter(last -> last.request().subscriber().equals(Subscription.WAREHOUSE))
                    .map(last -> last.position().offsets())
                    .findFirst()
                    .orElse(Collections.nCopies(state.lanes(), 0L));
            search(Station.Kind.DELTA_QUEUE, Topics.delta(dataSource), confirmed, entry -> {
                LuwCodec codec = codecOf(dataSource);
                String luw = Heading.ofRecord(entry.value()).luw();
                return codec.split(entry.value()).stream()
                        .map(delta -> new Hit(dataSource, codec.schemaId(), luw, Heading.of(delta), delta))
                        .filter(hit -> hit.heading().document().equals(document));
            });
        }

        private void search(
                Station.Kind station, String topic, List<Long> from, Function<TopicPeek.Entry, Stream<Hit>> hitsOf) {
            Map<Integer, Long> lanes = IntStream.range(0, state.lanes())
                    .boxed()
                    .filter(lane -> document == null
                            || station == Station.Kind.UPDATE_QUEUE
                            || lane == Lanes.of(document, state.lanes()))
                    .collect(Collectors.toMap(lane -> lane, from::get));
            byte[] spelled = requireNonNullElse(document, "").getBytes(UTF_8);
            List<Hit> hits = new ArrayList<>();
            boolean isWhole = broker.peek(topic)
                    .map(peek -> peek.backwards(lanes, MOST_BYTES_PER_TOPIC, entry -> {
                        if (Bytes.indexOf(entry.value(), spelled) >= 0) {
                            hitsOf.apply(entry).forEach(hits::add);
                        }
                    }))
                    .orElse(true);
            hits.sort(Comparator.comparing((Hit hit) -> hit.heading().time())
                    .thenComparing(hit -> hit.heading().number()));
            for (Hit hit : hits.subList(Math.max(0, hits.size() - MOST_PER_TOPIC), hits.size())) {
                codecOf(hit.dataSource())
                        .forEach(
                                LuwCodec.join(hit.schemaId(), "", List.of(hit.delta())),
                                delta -> entries.add(new Queued.Entry(
                                        station,
                                        hit.luw(),
                                        Records.of(versionOf(hit.dataSource()).dataSource(), delta))));
            }
            if (!isWhole || hits.size() > MOST_PER_TOPIC) {
                notes.add("Only the newest postings in %s were looked at.".formatted(topic));
            }
        }

        private Version versionOf(String dataSource) {
            return versions.computeIfAbsent(dataSource, source::version);
        }

        private LuwCodec codecOf(String dataSource) {
            return codecs.computeIfAbsent(dataSource, name -> versionOf(name).codec());
        }
    }
}
