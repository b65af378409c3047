package io.deltawerk.loader.request;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.http.ApiException;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Runs requests and keeps their record. A request's data and its green status commit together, or neither does. */
@Component
public final class RequestLog {
    private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);

    private final WarehouseDatabase database;
    private final Clock clock;
    private final MeterRegistry meters;

    /** What a request is to do. */
    public record Plan(
            Origin origin,
            @Nullable Flow flow,
            RequestKind kind,
            @Nullable String selection,
            @Nullable Long input,
            Terms terms) {
        public static Plan ofPsa(Origin origin, RequestKind kind, @Nullable String selection, Terms terms) {
            return new Plan(origin, null, kind, selection, null, terms);
        }

        public static Plan of(
                Flow flow, RequestKind kind, @Nullable String selection, @Nullable Long input, Terms terms) {
            return new Plan(flow.origin(), flow, kind, selection, input, terms);
        }

        public String target() {
            return flow == null ? origin.dataSource() : flow.target().name();
        }
    }

    /** What it did. */
    public record Done(Numbers numbers, long received, long written) {}

    RequestLog(WarehouseDatabase database, Clock clock, MeterRegistry meters) {
        this.database = database;
        this.clock = clock;
        this.meters = meters;
        database.run(tx -> tx.execute("UPDATE request SET status = 'RED', message = 'The loader stopped while it ran' "
                + "WHERE status = 'YELLOW'"));
    }

    /** Returns the request green, or red with its cause. The work gets the transaction and the request's id. */
    public Request run(Plan plan, BiFunction<Transaction, Long, Done> work) {
        long id = database.inTransaction(tx -> begin(tx, plan));
        try {
            database.run(tx -> extend(tx, id, plan.target(), work.apply(tx, id)));
        } catch (RuntimeException | OutOfMemoryError e) {
            if (e instanceof Refusal || e instanceof ApiException) {
                LOG.warn("Request {} into {} failed: {}", id, plan.target(), e.getMessage());
            } else {
                LOG.warn("Request {} into {} failed", id, plan.target(), e);
            }
            // A commit with an unknown outcome may have made it green after all.
            database.run(tx -> tx.sql("UPDATE request SET status = 'RED', message = ?, ended_at = ? WHERE id = ? AND "
                            + "status = 'YELLOW'")
                    .params(Problems.cause(e), Sql.timestamp(clock.instant()), id)
                    .update());
        }
        Request request = database.inTransaction(tx -> get(tx, id)).request();
        meters.counter(
                        "deltawerk.requests",
                        "target",
                        plan.target(),
                        "status",
                        request.status().toString())
                .increment();

        return request;
    }

    /** Adds a yellow request, and returns its id. */
    public long begin(Transaction tx, Plan plan) {
        Flow flow = plan.flow();
        return tx.sql("""
                INSERT INTO request (origin, flow, target, layer, kind, dtp, selection, input, terms, status,
                    started_at)
                VALUES (?, ?, ?, ?, ?, ?::text, ?::text, ?::bigint, ?, 'YELLOW', ?) RETURNING id
                """)
                .params(
                        plan.origin().name(),
                        flow == null ? plan.origin().name() : flow.name(),
                        plan.target(),
                        (flow == null ? Request.Layer.PSA : flow.target().layer()).name(),
                        plan.kind().name())
                .param(
                        flow == null || flow.route().isTargetsOwn()
                                ? null
                                : flow.route().name())
                .param(plan.selection())
                .param(plan.input())
                .param(Json.of(plan.terms()))
                .param(Sql.timestamp(clock.instant()))
                .query(Long.class)
                .single();
    }

    /** Makes a request green. {@code done} gives all its numbers, and the counts that this transaction adds. */
    public void extend(Transaction tx, long id, String target, Done done) {
        tx.defer("""
                UPDATE request
                SET status = 'GREEN', message = NULL, numbers = ?, received = received + ?, written = written + ?,
                    ended_at = ?
                WHERE id = ?
                """, done.numbers().toStored(), done.received(), done.written(), Sql.timestamp(clock.instant()), id);
        meters.counter("deltawerk.loaded.images", "target", target).increment((double) done.received());
    }

    /** For terms that only its rows have told. */
    public static void amend(Transaction tx, long id, Terms terms) {
        tx.defer("UPDATE request SET terms = ? WHERE id = ?", Json.of(terms), id);
    }

    public static LoggedRequest get(Transaction tx, long id) {
        return find(tx, id)
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_FOUND,
                        "Cannot find request %d. List the requests with: deltawerk requests".formatted(id)));
    }

    public static Optional<LoggedRequest> find(Transaction tx, long id) {
        return select(tx, "WHERE id = ?", id).stream().findFirst();
    }

    /** Those of a flow, or of an origin's PSA, oldest first. */
    public static List<LoggedRequest> startedBefore(Transaction tx, String flow, Instant time) {
        return select(tx, "WHERE flow = ? AND started_at < ? ORDER BY id", flow, Sql.timestamp(time));
    }

    /** The green requests of a flow or PSA after an id, oldest first. */
    public static List<LoggedRequest> green(Transaction tx, String flow, long afterId) {
        return select(tx, "WHERE flow = ? AND id > ? AND status = 'GREEN' ORDER BY id", flow, afterId);
    }

    public static Optional<Long> newestGreen(Transaction tx, String flow) {
        return select(tx, "WHERE flow = ? AND status = 'GREEN' ORDER BY id DESC LIMIT 1", flow).stream()
                .findFirst()
                .map(LoggedRequest::id);
    }

    /** The newest that has rows, of one source or with null of any. */
    public static Optional<Long> newestOfPsa(Transaction tx, String dataSource, @Nullable String source) {
        return select(
                        tx,
                        "WHERE target = ? AND origin ILIKE ? AND status = 'GREEN' AND written > 0 ORDER "
                                + "BY id DESC LIMIT 1",
                        dataSource,
                        source == null ? "%" : "%@" + source)
                .stream()
                .findFirst()
                .map(LoggedRequest::id);
    }

    public static Optional<Request> last(Transaction tx, String flow) {
        return select(tx, "WHERE flow = ? ORDER BY id DESC LIMIT 1", flow).stream()
                .findFirst()
                .map(LoggedRequest::request);
    }

    /** The green requests that read one of these of a flow: by itself, or with all that the flow held. */
    public static List<LoggedRequest> readersOf(Transaction tx, String flow, List<LoggedRequest> inputs) {
        Set<Long> ids = inputs.stream().map(LoggedRequest::id).collect(Collectors.toSet());
        return inputs.isEmpty()
                ? List.of()
                : select(
                                tx,
                                "WHERE input >= ? AND flow IN (SELECT name FROM flow WHERE flow.input = ?) AND "
                                        + "status = 'GREEN' ORDER BY id",
                                inputs.get(0).id(),
                                flow)
                        .stream()
                        .filter(reader -> reader.terms().restates()
                                || ids.contains(reader.request().input()))
                        .toList();
    }

    /** The first request of a flow after an id that holds a posting or a snapshot. */
    public static Optional<Long> firstHolding(Transaction tx, String flow, long afterId, Numbers one) {
        // An odd number of bounds lie at or before a place within a range.
        return tx.sql("SELECT id FROM request WHERE flow = ? AND id > ? AND status = 'GREEN' AND "
                        + "width_bucket(?, numbers) % 2 = 1 ORDER BY id LIMIT 1")
                .params(flow, afterId, one.toStored()[0])
                .query(Long.class)
                .optional();
    }

    /** The green requests of a PSA that are no deltas, oldest first. */
    public static List<LoggedRequest> snapshots(Transaction tx, String origin) {
        return select(
                tx, "WHERE flow = ? AND kind NOT IN ('DELTA', 'REPEAT') AND status = 'GREEN' ORDER BY id", origin);
    }

    public static Optional<Long> newestBefore(Transaction tx, String target, Instant time) {
        return select(tx, "WHERE target = ? AND ended_at < ? ORDER BY id DESC LIMIT 1", target, Sql.timestamp(time))
                .stream()
                .findFirst()
                .map(LoggedRequest::id);
    }

    /** The newest requests before an id, of a target or PSA, or with null of all; oldest first. */
    public static List<Request> newest(
            Transaction tx, @Nullable String target, boolean onlyRed, long beforeId, int limit) {
        String clauses = (onlyRed ? "status = 'RED' AND " : "") + "id < ? ORDER BY id DESC LIMIT ?";
        List<LoggedRequest> newestFirst = target == null
                ? select(tx, "WHERE " + clauses, beforeId, limit)
                : select(tx, "WHERE target = ? AND " + clauses, target, beforeId, limit);
        return newestFirst.stream()
                .map(LoggedRequest::request)
                .sorted(Comparator.comparing(Request::id))
                .toList();
    }

    /** Their packages go with them. */
    public static void remove(Transaction tx, List<LoggedRequest> requests) {
        tx.sql("DELETE FROM request WHERE id = ANY (?)").param(ids(requests)).update();
    }

    public static long[] ids(List<LoggedRequest> requests) {
        return requests.stream().mapToLong(LoggedRequest::id).toArray();
    }

    private static List<LoggedRequest> select(Transaction tx, String clauses, Object... parameters) {
        return tx.sql("SELECT * FROM request " + clauses)
                .params(parameters)
                .query((row, n) -> new LoggedRequest(
                        new Request(
                                row.getLong("id"),
                                row.getString("target"),
                                Request.Layer.valueOf(row.getString("layer")),
                                Origin.named(row.getString("origin")).source(),
                                row.getString("dtp"),
                                RequestKind.valueOf(row.getString("kind")),
                                row.getString("selection"),
                                Request.Status.valueOf(row.getString("status")),
                                row.getObject("input", Long.class),
                                row.getLong("received"),
                                row.getLong("written"),
                                requireNonNull(Sql.instant(row, "started_at")),
                                Sql.instant(row, "ended_at"),
                                row.getString("message")),
                        Origin.named(row.getString("origin")),
                        row.getString("flow"),
                        Numbers.ofStored(Sql.longs(row, "numbers")),
                        Json.read(row, "terms", Terms.class)))
                .list();
    }
}
