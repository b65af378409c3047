package io.deltawerk.system.landscape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.Station;
import io.deltawerk.client.chain.ChainApi;
import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.landscape.DataFolder;
import io.deltawerk.landscape.KafkaBroker;
import io.deltawerk.landscape.Ports;
import io.deltawerk.landscape.PostgresServer;
import io.deltawerk.loader.LoaderApplication;
import io.deltawerk.queue.QueueApplication;
import io.deltawerk.source.SourceApplication;
import io.deltawerk.system.Tables;
import io.deltawerk.system.TestLandscape;
import io.deltawerk.system.standin.Browser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three executable jars as processes, with Kafka and PostgreSQL outside them, through the loader's one URL. */
class SeparateServicesTest {
    private static final Deque<AutoCloseable> RUNNING = new ArrayDeque<>();

    private static DataFolder folder;
    private static Ports ports;
    private static KafkaBroker kafka;
    private static Deltawerk api;
    private static Orders orders;
    private static ServiceJar secondLoader;

    @BeforeAll
    static void start(@TempDir Path path) throws Exception {
        assumeTrue(
                Files.isRegularFile(ServiceJar.packageOf(LoaderApplication.class)),
                "The jars are built by mvn verify, not by mvn test");
        folder = DataFolder.at(path);
        ports = Ports.choose(0);
        RUNNING.push(PostgresServer.start(folder, ports));
        kafka = KafkaBroker.start(folder, ports);
        RUNNING.push(() -> kafka.close());

        ServiceJar source = start(
                SourceApplication.class,
                Map.of("DELTAWERK_SOURCE_DATABASE_URL", login("source"), "DELTAWERK_SOURCE_LANES", "2"));
        ServiceJar queue = start(
                QueueApplication.class,
                Map.of("DELTAWERK_QUEUE_DATABASE_URL", login("queue"), "DELTAWERK_QUEUE_SOURCEURL", source.url()));
        Map<String, String> ofLoaders = Map.of(
                "DELTAWERK_LOADER_DATABASE_URL",
                login("warehouse"),
                "DELTAWERK_LOADER_SOURCEURL",
                source.url(),
                "DELTAWERK_LOADER_QUEUEURL",
                queue.url());
        ServiceJar loader = start(LoaderApplication.class, ofLoaders);
        secondLoader = start(LoaderApplication.class, ofLoaders);
        List.of(source, queue, loader, secondLoader).forEach(ServiceJar::awaitHealth);

        api = new Deltawerk(URI.create(loader.url()), folder.token());
        Map<String, String> environment = Map.of("DELTAWERK_URL", loader.url(), "DELTAWERK_TOKEN", folder.token());
        orders = new Orders(arguments -> TestLandscape.command(environment, arguments), path);
        orders.post(10);
        orders.assertAllReachTheCubes();
    }

    @AfterAll
    static void stop() throws Exception {
        while (!RUNNING.isEmpty()) {
            RUNNING.pop().close();
        }
    }

    @Test
    void aFileReachesTheCubesAndASecondSubscriber() throws IOException {
        orders.run("extract", Orders.ITEMS, "--subscriber", "lake");
        orders.post(30);

        orders.assertAllReachTheCubes();

        String delta = orders.run("extract", Orders.ITEMS, "--subscriber", "lake", "--format", "csv");
        assertThat(delta.lines().skip(1)).hasSize(30);
    }

    @Test
    void twoLoadersStartEachDueRunOnceAndOneGoesOnWithTheOthersStep() throws Exception {
        String daily = "sales_daily";
        Tables warehouse = new Tables(() -> DriverManager.getConnection(login("warehouse")));
        ChainApi second = new Deltawerk(URI.create(secondLoader.url()), folder.token()).chains();
        api.chains().pause(daily, false);
        for (int due = 1; due <= 3; due++) {
            warehouse.execute("UPDATE warehouse.chain_schedule SET due_at = now()");
            // Any change wakes a loader's scheduler.
            Stream.of(api.chains(), second).parallel().forEach(chains -> chains.pause(daily, false));
            int runs = due;
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(second.runs(daily, 10))
                            .hasSize(runs)
                            .allMatch(run -> run.status() == ChainRun.Status.GREEN));
        }
        api.chains().pause(daily, true);
        assertThat(warehouse.count("warehouse.chain_log WHERE text LIKE 'Also asked%'"))
                .isZero();

        orders.post(10);
        try (Tables.Undo unused = warehouse.stall("public.sales", () -> second.start(daily, false, "a test"))) {
            secondLoader.close();
        }
        // An idle loader would look only after ten seconds.
        api.chains().pause(daily, true);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> api.chains().run(daily).status() == ChainRun.Status.GREEN);
        assertThat(api.chains().runs(daily, 10)).hasSize(4);
        orders.assertAllReachTheCubes();
    }

    @Test
    void odataAndTheRegistryAnswerAtTheLoadersAddress() throws IOException {
        Browser browser = new Browser(api.url(), "odata", folder.token());
        String link = browser.init().delta();
        orders.post(5);
        orders.assertAllReachTheCubes();

        assertThat(link).startsWith(api.url() + "/sap/");
        assertThat(browser.read(link, "odata.maxpagesize=2").pages()).containsExactly(2, 2, 1);
        assertThat(browser.get("/registry/subjects").body()).contains("delta.2LIS_11_VAITM-value");
    }

    @Test
    void postingsWaitInTheOutboxWhileKafkaIsDown() throws IOException {
        kafka.close();
        try {
            orders.post(7);

            assertThat(outbox().postings()).isEqualTo(7);
            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(outbox().note()).contains("Kafka"));
        } finally {
            kafka = KafkaBroker.start(folder, ports);
        }

        await().atMost(Duration.ofMinutes(2)).until(() -> outbox().postings() == 0);
        orders.assertAllReachTheCubes();
    }

    private static Station outbox() {
        return api.warehouse().status().stream()
                .filter(station -> station.station().toString().equals("outbox"))
                .findFirst()
                .orElseThrow();
    }

    private static String login(String database) throws IOException {
        return PostgresServer.login(folder, ports, database);
    }

    private static ServiceJar start(Class<?> application, Map<String, String> settings) throws Exception {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("DELTAWERK_TOKEN", folder.token());
        environment.put("SPRING_KAFKA_BOOTSTRAPSERVERS", ports.kafkaAddress());
        ServiceJar service = new ServiceJar(application, environment, folder.path());
        RUNNING.push(service);
        return service;
    }
}
