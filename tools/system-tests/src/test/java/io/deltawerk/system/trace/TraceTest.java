package io.deltawerk.system.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.deltawerk.client.Station;
import io.deltawerk.client.trace.DocumentTrace;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.system.Tables;
import io.deltawerk.system.staging.OnStagingLandscape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest extends OnStagingLandscape {
    @BeforeEach
    void loadNothing() throws IOException {
        applyShipped();
        run(0, "load " + ITEMS);
    }

    @ParameterizedTest
    @CsvSource({
        "direct, delta queue, direct-",
        "queued, extraction queue, collective-",
        "unserialized-v3, update queue, collective-"
    })
    void aPostingIsFoundAtEachStation(String mode, String first, String luw) {
        run(0, "mode 11 " + mode);
        postAndLoad(4711, "10 AAA 5 100", "20 BBB 1 7");
        postAndLoad(4712, "10 AAA 1 1");
        api().source()
                .post(
                        APP,
                        "{\"VBAK\": {\"VBELN\": \"4711\"}, \"VBAP\": [{\"POSNR\": \"10\", \"NETWR\": 140}, "
                                + "{\"POSNR\": \"20\", \"delete\": true}]}");
        api().source().flush(APP);
        assertThat(lastStep(4711).waitsIn()).hasToString(first);
        assertThat(shares(4711, "sales")).containsExactly("AAA 100.00 of 101.00", "BBB 7.00 of 7.00");
        run(0, "collect 11");
        DocumentTrace.Step waiting = lastStep(4711);
        assertThat(waiting.waitsIn()).isEqualTo(Station.Kind.DELTA_QUEUE);
        assertThat(waiting.luw()).startsWith(luw);
        assertThat(api().queue().luw(ITEMS, waiting.luw(), 0)).containsExactly(waiting.posting());

        List<Long> requests = api().warehouse().load(ITEMS, null).requests().stream()
                .map(Request::id)
                .toList();
        run(0, "load --repeat " + ITEMS);
        assertThat(items(4711).postings()).hasSize(2);
        assertThat(lastStep(4711).luw()).isEqualTo(waiting.luw());
        assertThat(lastStep(4711).stops()).map(DocumentTrace.Stop::request).isEqualTo(requests);
        assertThat(shares(4711, "sales"))
                .isEqualTo(shares(4711, "sales_direct"))
                .containsExactly("AAA 140.00 of 141.00");
        assertThat(run(0, "trace 11 0000004711"))
                .containsPattern("after +0000004711/000010 +NETWR 100.00 -> 140.00")
                .containsPattern("reverse +0000004711/000020");
        assertThat(run(1, "trace 11 4713")).contains("Cannot find the document 0000004713");
    }

    /**
     * Under V3 the LUWs of one run share their ranges of numbers, and the PSA has thousands of documents to a package.
     */
    @Test
    void everyDocumentOfALargeRunIsFoundInTheLuwThatHasIt() {
        run(0, "mode 11 unserialized-v3");
        api().source()
                .post(
                        APP,
                        IntStream.rangeClosed(1, 10_500)
                                .mapToObj(order ->
                                        "{\"VBAK\": {\"VBELN\": \"%d\", \"WAERK\": \"EUR\"}, \"VBAP\": [{\"POSNR\": \"1\"}]}"
                                                .formatted(order))
                                .collect(joining()));
        run(0, "collect 11");
        run(0, "load " + ITEMS);
        Random random = new Random(9);
        for (long luw : new Tables(landscape::queueDatabase)
                .column("SELECT id FROM queue.luw WHERE datasource = '%s'".formatted(ITEMS), Long.class)) {
            assertThat(api().queue()
                            .luw(ITEMS, "collective-" + luw, random.nextInt(490))
                            .subList(0, 6))
                    .allSatisfy(posting -> {
                        DocumentTrace.Step step = lastStep(Integer.parseInt(posting.document()));
                        assertThat(step.posting()).isEqualTo(posting);
                        assertThat(step.luw()).isEqualTo("collective-" + luw);
                    });
        }
    }

    @Test
    void itSaysWhatACubeDoesNotHoldAfterADeletionARepairOrACleanUp() {
        postAndLoad(1, "10 AAA 1 5", "20 BBB 1 7");
        run(0, "requests delete --yes " + lastRequest("sales"));
        assertThat(holding(1, "sales").note()).contains("it has not taken every posting from sales_items");
        run(0, "load %s --repair --where MATNR=AAA".formatted(ITEMS));
        assertThat(shares(1, "sales_direct")).containsExactly("AAA 5.00 of 5.00", "BBB 7.00 of 7.00");
        api().source().post(APP, "{\"VBAK\": {\"VBELN\": \"1\"}, \"delete\": true}");
        run(0, "load %s --repair".formatted(ITEMS));
        assertThat(shares(1, "sales_direct")).isEmpty();
        postAndLoad(2, "10 AAA 1 5");
        run(0, "cleanup --older-than 0s");
        assertThat(shares(2, "sales")).containsExactly("AAA 5.00 of 5.00");
        assertThat(holding(2, "sales_direct").note()).contains("The PSA was cleaned up");
    }

    @Test
    void metricsTellTheDepthAndAgeOfQueuesAndWhatHasFailed() throws Exception {
        post(1, "10 AAA 1 5");
        api().test().advance(Duration.ofHours(1));
        api().source().post(APP, "{\"VBAK\": {\"VBELN\": \"2\"}}");
        api().source().flush(APP);
        String delta = "{name=\"2LIS_11_VAITM\",station=\"delta queue\",subscriber=\"warehouse\"}";
        String lag = "deltawerk_lag_seconds{flow=\"sales\",target=\"sales\"}";
        await().untilAsserted(() -> {
            Map<String, Double> metrics = scrape();
            assertThat(metrics.get("deltawerk_waiting_postings" + delta)).isEqualTo(1);
            assertThat(metrics.get("deltawerk_oldest_posting_age_seconds" + delta))
                    .isEqualTo(metrics.get(lag))
                    .isBetween(3600.0, 7200.0);
            assertThat(
                            metrics.get(
                                    "deltawerk_oldest_posting_age_seconds{name=\"11\",station=\"extraction queue\",subscriber=\"\"}"))
                    .isBetween(0.0, 3600.0);
        });
        String psa = "deltawerk_failing{name=\"2LIS_11_VAITM\",station=\"PSA\",subscriber=\"\"}";
        Tables warehouse = new Tables(landscape::warehouseDatabase);
        warehouse.execute("ALTER TABLE warehouse.package ADD CONSTRAINT full_disk CHECK (false) NOT VALID");
        try {
            run(1, "load " + ITEMS);
        } finally {
            warehouse.execute("ALTER TABLE warehouse.package DROP CONSTRAINT full_disk");
        }
        assertThat(scrape()).containsEntry(psa, 1.0);
        String failing = "deltawerk_failing{name=\"sales\",station=\"cube\",subscriber=\"\"}";
        run(0, "collect 11");
        try (Tables.Undo unused = warehouse.refuse("sales", "true")) {
            run(1, "load " + ITEMS);
        }
        assertThat(scrape())
                .containsEntry(failing, 1.0)
                .hasEntrySatisfying(lag, seconds -> assertThat(seconds).isGreaterThan(3600));
        run(0, "load " + ITEMS);
        Map<String, Double> metrics = scrape();
        assertThat(metrics).containsEntry(failing, 0.0).containsEntry(lag, 0.0).doesNotContainKey(psa);
        assertThat(Pattern.compile("deltawerk_\\w+")
                        .matcher(Files.readString(Path.of("../../config/monitoring/dashboard.json")))
                        .results())
                .isNotEmpty()
                .allSatisfy(used -> assertThat(metrics.keySet()).anyMatch(name -> name.startsWith(used.group() + "{")));
    }

    private Map<String, Double> scrape() throws IOException {
        try (InputStream page =
                api().url().resolve("/actuator/prometheus").toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("deltawerk_"))
                    .collect(Collectors.toMap(
                            line -> line.substring(0, line.lastIndexOf(' ')),
                            line -> Double.valueOf(line.substring(line.lastIndexOf(' ')))));
        }
    }

    private DocumentTrace.Through items(int order) {
        return api().traces().trace(APP, Integer.toString(order)).dataSources().get(0);
    }

    private DocumentTrace.Step lastStep(int order) {
        List<DocumentTrace.Step> steps = items(order).postings();
        return steps.get(steps.size() - 1);
    }

    private DocumentTrace.Holding holding(int order, String target) {
        return items(order).targets().stream()
                .filter(each -> each.name().equals(target))
                .findFirst()
                .orElseThrow();
    }

    private List<String> shares(int order, String cube) {
        return holding(order, cube).rows().stream()
                .map(row -> "%s %s of %s"
                        .formatted(
                                row.values().get("MATNR"),
                                row.values().get("NETWR"),
                                row.totals().get("NETWR")))
                .toList();
    }
}
