package io.deltawerk.loader.bench;

import static java.util.Objects.requireNonNullElse;

import io.deltawerk.bench.driver.WrongResult;
import io.deltawerk.bench.run.Bench;
import io.deltawerk.bench.run.Plan;
import io.deltawerk.bench.run.Results;
import io.deltawerk.bench.workload.Mix;
import io.deltawerk.bench.workload.WorkloadOptions;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.loader.NewestResults;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.platform.PlatformProperties;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Runs a load test from within the loader, one at a time, and keeps the results. */
@RestController
@RequestMapping("/api/v1/warehouse/load-tests")
final class LoadTests {
    /** The workload takes the loader's own heap. */
    private static final long MOST_ITEMS = 2_000_000;

    private static final int MOST_CLIENTS = 64;
    private static final int MOST_SECONDS = 600;

    /** As the options of {@code deltawerk bench}. */
    record Order(
            List<UpdateMode> modes,
            long postings,
            int items,
            int clients,
            int seconds,
            @Nullable Double rate) {}

    /** {@code doing} is null once it has ended, with a failure or with figures. */
    record LoadTest(
            Instant startedAt,
            Order order,
            @Nullable String doing,
            @Nullable String failure,
            List<Results.Row> figures,
            List<Depth> depths) {}

    /** How many postings waited, at each of these seconds. */
    record Depth(UpdateMode mode, List<Double> seconds, List<Long> postings) {}

    private final WarehouseDatabase database;
    private final PlatformProperties platform;
    private final Clock clock;
    private volatile @Nullable LoadTest running;
    private volatile @Nullable Bench bench;

    LoadTests(WarehouseDatabase database, PlatformProperties platform, Clock clock) {
        this.database = database;
        this.platform = platform;
        this.clock = clock;
    }

    @Operation(summary = "List the load tests that were started here, newest first")
    @GetMapping
    synchronized List<LoadTest> list() {
        return Stream.concat(
                        Stream.ofNullable(running),
                        database.inTransaction(tx -> NewestResults.LOAD_TEST.read(tx, LoadTest.class)).stream())
                .toList();
    }

    @Operation(summary = "Start a load test on an application and targets of its own, and return at once")
    @PostMapping
    synchronized LoadTest start(@RequestBody Order order, HttpServletRequest request) throws URISyntaxException {
        Plan plan = new Plan(
                requireNonNullElse(order.modes(), List.of()),
                new WorkloadOptions(
                        WorkloadOptions.NARROW, WorkloadOptions.DEFAULT.seed(), Mix.DEFAULT, order.items(), 0),
                order.postings(),
                order.rate(),
                order.clients(),
                order.seconds());
        if (order.postings() * order.items() > MOST_ITEMS
                || order.clients() > MOST_CLIENTS
                || order.seconds() > MOST_SECONDS
                || (order.rate() != null && order.rate() < 1)) {
            throw Refusal.badInput(
                    ("Cannot run this load test within the loader. Choose at most %d items in all, %d clients and %d seconds, "
                                    + "and a rate of 1 or more. For others, run: deltawerk bench")
                            .formatted(MOST_ITEMS, MOST_CLIENTS, MOST_SECONDS));
        }
        if (running != null) {
            throw Refusal.conflict("Cannot start a load test: one is running. Wait for it, or stop it.");
        }
        // The socket that the call came in on, so that no header can aim the load elsewhere.
        URI self = new URI("http", null, request.getLocalAddr(), request.getLocalPort(), null, null, null);
        LoadTest test = new LoadTest(clock.instant(), order, "Starting", null, List.of(), List.of());
        Bench started = new Bench(
                platform.clientOf(self),
                null,
                doing -> running = new LoadTest(test.startedAt(), order, doing, null, List.of(), List.of()));
        running = test;
        bench = started;
        Thread thread = new Thread(() -> keep(run(started, plan, test)), "load test");
        thread.setDaemon(true);
        thread.start();
        return test;
    }

    @Operation(summary = "Stop the load test that is running")
    @DeleteMapping
    @EventListener(ContextClosedEvent.class)
    synchronized void stop() {
        Bench stopped = bench;
        bench = null;
        if (stopped != null) {
            stopped.stop();
        }
    }

    private LoadTest run(Bench started, Plan plan, LoadTest test) {
        try {
            Results results = started.run(plan);
            // Here the services and the load test share one process.
            return new LoadTest(
                    test.startedAt(),
                    test.order(),
                    null,
                    null,
                    results.rows().stream()
                            .filter(row -> !row.name().startsWith("CPU"))
                            .toList(),
                    results.modes().stream()
                            .map(mode -> new Depth(
                                    mode.mode(),
                                    mode.samples().stream()
                                            .map(Results.Sample::second)
                                            .toList(),
                                    mode.samples().stream()
                                            .map(sample -> Collections.max(
                                                    sample.waiting().values()))
                                            .toList()))
                            .toList());
        } catch (RuntimeException | OutOfMemoryError e) {
            Thread.interrupted();
            return new LoadTest(
                    test.startedAt(),
                    test.order(),
                    null,
                    bench == null
                            ? "It was stopped."
                            : e instanceof WrongResult
                                    ? e.getMessage()
                                    : Problems.of(e).message(),
                    List.of(),
                    List.of());
        }
    }

    private synchronized void keep(LoadTest test) {
        running = null;
        bench = null;
        database.run(tx -> NewestResults.LOAD_TEST.add(tx, test));
    }
}
