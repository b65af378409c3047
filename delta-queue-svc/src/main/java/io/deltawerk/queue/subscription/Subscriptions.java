package io.deltawerk.queue.subscription;

import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.queue.Confirmation;
import io.deltawerk.client.queue.Init;
import io.deltawerk.client.queue.Position;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.Subscription;
import io.deltawerk.client.source.SourceApi;
import io.deltawerk.queue.QueueDatabase;
import io.deltawerk.queue.SourceSystem;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.DataSource;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Confirms requests, and lists and removes subscribers. */
@Component
public final class Subscriptions {
    private static final Logger LOG = LoggerFactory.getLogger(Subscriptions.class);

    private final QueueDatabase database;
    private final SourceApi source;
    private final Clock clock;

    Subscriptions(QueueDatabase database, SourceSystem source, Clock clock) {
        this.database = database;
        this.source = source.api();
        this.clock = clock;
    }

    /** Requests are opened and confirmed under this lock, so that none starts from a place that is just moving. */
    public static String lockOf(String dataSource) {
        return "requests of " + dataSource;
    }

    List<Subscription> list(DataSource dataSource) {
        return database.inSnapshot(tx -> {
            Map<String, StoredRequest> confirmed = RequestTable.latest(tx, dataSource.name(), true).stream()
                    .collect(Collectors.toMap(each -> each.request().subscriber(), each -> each));
            return RequestTable.latest(tx, dataSource.name()).stream()
                    .map(last -> {
                        String subscriber = last.request().subscriber();
                        StoredRequest held = confirmed.get(subscriber);
                        return new Subscription(
                                dataSource.name(),
                                subscriber,
                                held == null ? null : held.position().cut(),
                                subscriber.equals(Subscription.WAREHOUSE)
                                        ? List.of()
                                        : last.request().inits().stream()
                                                .map(Init::where)
                                                .toList(),
                                held == null ? null : held.confirmedAt());
                    })
                    .toList();
        });
    }

    /** Confirming again changes nothing. Without {@code reached}, the request must have been read through us. */
    Confirmation confirm(long id, @Nullable Position reached) {
        QueueRequest request =
                database.inTransaction(tx -> RequestTable.get(tx, id)).request();
        Position position = database.exclusively(
                lockOf(request.dataSource()),
                () -> database.inTransaction(tx -> {
                    StoredRequest stored = RequestTable.get(tx, id);
                    if (reached != null) {
                        checkWithin(request, reached);
                        RequestTable.reach(tx, id, reached);
                    } else if (stored.reached() == null) {
                        throw Refusal.conflict(
                                "Cannot confirm request %d: it was not read to its end. Read its images first."
                                        .formatted(id));
                    }
                    RequestTable.confirm(tx, id, clock.instant());
                    return RequestTable.get(tx, id).position();
                }));
        // A setup table stays while a repeat can ask for it. The loader would repeat from its PSA.
        if (request.setup() == null || request.subscriber().equals(Subscription.WAREHOUSE)) {
            database.inTransaction(tx -> RequestTable.releaseSetups(tx, request))
                    .forEach(this::deleteSetup);
        }
        return new Confirmation(id, position, Backlog.gaps(request, position));
    }

    void remove(DataSource dataSource, String subscriber) {
        List<StoredRequest> all = database.inTransaction(tx -> RequestTable.latest(tx, dataSource.name()));
        StoredRequest last = all.stream()
                .filter(each -> each.request().subscriber().equals(subscriber))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(
                        "subscriber",
                        subscriber,
                        all.stream().map(each -> each.request().subscriber()).toList()));
        database.exclusively(
                        lockOf(dataSource.name()),
                        () -> database.inTransaction(tx -> {
                            List<Long> setups = RequestTable.releaseSetups(tx, last.request());
                            RequestTable.removeAll(tx, dataSource.name(), subscriber);
                            return setups;
                        }))
                .forEach(this::deleteSetup);
    }

    private static void checkWithin(QueueRequest request, Position reached) {
        Position from = request.from();
        boolean within = reached.topicId().equals(from.topicId())
                && reached.cut().lanes() == from.cut().lanes()
                && reached.cut().includes(from.cut())
                && IntStream.range(0, from.cut().lanes())
                        .allMatch(lane -> reached.offsets().get(lane) >= 0
                                && reached.offsets().get(lane)
                                        <= request.range().endOffsets().get(lane));
        if (!within) {
            throw Refusal.badInput(("Cannot confirm request %d: the position lies outside its range. Give the one "
                            + "where reading it ended.")
                    .formatted(request.id()));
        }
    }

    private void deleteSetup(long setup) {
        try {
            source.deleteSetup(setup);
        } catch (ApiException e) {
            LOG.warn("Setup table {} stays until its subscriber's next one", setup, e);
        }
    }
}
