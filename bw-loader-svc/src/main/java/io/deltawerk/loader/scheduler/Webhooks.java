package io.deltawerk.loader.scheduler;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.chain.Run;
import io.deltawerk.loader.model.Environment;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a chain's webhook of failures, at least once: a call is stored with its failure, and tried until it is taken.
 */
final class Webhooks {
    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final int MOST_ATTEMPTS = 10;
    private static final int MOST_AT_ONCE = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The body of a call. Chat services show {@code text}. */
    private record Alarm(String chain, long run, String step, String status, Instant at, String text) {}

    record Call(long id, long run, String url, String body, int attempts) {}

    private final WarehouseDatabase database;
    private final Clock clock;
    private final Supplier<HttpClient> client = Suppliers.memoize(
            () -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    Webhooks(WarehouseDatabase database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    static void enqueue(Transaction tx, Run run, Run.Event event, Instant now) {
        Chain chain = run.chain();
        if (chain.webhook() != null) {
            String step = requireNonNull(event.step());
            tx.defer(
                    "INSERT INTO chain_alarm (run, url, body, due_at) VALUES (?, ?, ?, ?)",
                    run.id(),
                    chain.webhook(),
                    Json.of(new Alarm(
                            chain.name(),
                            run.id(),
                            step,
                            run.state(chain.step(step)).status().code(),
                            now,
                            "Step %s of %s, run %d. %s".formatted(step, chain.name(), run.id(), event.text()))),
                    Sql.timestamp(now));
        }
    }

    /** Each is due again after a pause that doubles, from 15 s to two hours, unless it is taken before. */
    List<Call> takeDue(Transaction tx) {
        OffsetDateTime now = Sql.timestamp(clock.instant());
        return tx.sql("""
                UPDATE chain_alarm SET attempts = attempts + 1, due_at = ? + interval '15 s' * 2 ^ least(attempts, 9)
                WHERE id IN (SELECT id FROM chain_alarm WHERE due_at <= ? ORDER BY id LIMIT ?)
                RETURNING id, run, url, body, attempts
                """).params(now, now, MOST_AT_ONCE).query(Call.class).list();
    }

    /** Returns at once. The address may be a secret, so no message holds it. */
    void send(Call call) {
        HttpRequest request;
        try {
            request = HttpRequest.newBuilder(URI.create(Environment.expand(call.url(), "the webhook")))
                    .timeout(PATIENCE)
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(call.body()))
                    .build();
        } catch (Refusal | IllegalArgumentException e) {
            record(call, e instanceof Refusal ? Problems.cause(e) : "its address is no http or https URL");
            return;
        }
        client.get()
                .sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((reply, failure) -> failure != null
                        ? "it does not answer"
                        : reply.statusCode() / 100 == 2 ? "" : "it answered with HTTP " + reply.statusCode())
                .thenAccept(fault -> record(call, fault))
                .exceptionally(failure -> {
                    LOG.warn("The call of a webhook could not be recorded, and is made again", failure);
                    return null;
                });
    }

    private void record(Call call, String fault) {
        boolean isOver = fault.isEmpty() || call.attempts() >= MOST_ATTEMPTS;
        database.run(tx -> {
            if (isOver) {
                tx.defer("DELETE FROM chain_alarm WHERE id = ?", call.id());
            }
            new RunTable(tx, clock.instant())
                    .write(
                            call.run(),
                            null,
                            fault.isEmpty()
                                    ? "The webhook was told."
                                    : "The webhook was not told: %s. %s"
                                            .formatted(
                                                    fault, isOver ? "That was the last try." : "It is tried again."));
        });
    }
}
