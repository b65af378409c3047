package io.deltawerk.system.standin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.source.FailedUpdate;
import io.deltawerk.system.Tables;
import io.deltawerk.system.TestLandscape;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestModeTest extends OnTestLandscape {
    private static final String POSTING = """
            {"posting_id": "a", "VBAK": {"VBELN": "1", "WAERK": "EUR"}, "VBAP": [{"POSNR": 10, "NETWR": 10}]}""";

    @Test
    void aResetLeavesWhatANewLandscapeHas() {
        String fresh = state();
        run(0, "mode 11 direct");
        run(0, "datasource add 2LIS_11_VAITM VKBUR");
        run(0, "datasource deactivate 2LIS_11_VAKON");
        run(0, "realtime start 2LIS_11_VAITM");
        run(0, "outlet start 2LIS_11_VAITM --subscriber flat");
        run(0, "odata 2LIS_11_VAITM --service ZOTHER");
        run(0, "collect 11 --every 1h");
        generate(300);
        postAll(POSTING);
        run(0, "extract 2LIS_11_VAITM --subscriber lake");
        run(0, "archive 11 --where VBELN=1");
        run(0, "clock --advance 30d");
        run(0, "fault 503 --match /nowhere");

        run(0, "reset");

        assertThat(state()).isEqualTo(fresh);
        assertThat(api().test().now()).isBefore(Instant.now().plusSeconds(60));
        run(0, "load 2LIS_11_VAITM");
        postAll(POSTING);
        run(0, "reconcile");
        assertThat(run(0, "query sales --by WAERK --sum NETWR --format csv")).isEqualTo("WAERK,NETWR\nEUR,10.00\n");
    }

    @Test
    void aDroppedCallHasTakenEffect() {
        run(0, "fault drop --match /postings");

        assertThatThrownBy(() -> api().source().post(APP, POSTING))
                .hasFieldOrPropertyWithValue("code", "OUTCOME_UNKNOWN");
        assertThat(sourceTotals()).containsOnlyKeys("EUR");
        assertThat(api().source().post(APP, POSTING).images()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {503, 202})
    void aCallThatIsPutOffHasNoEffect(int status) {
        Browser lake = new Browser(api().url(), "lake", "");
        run(0, "fault %d --match /sap/ --after 1 --times 2 --for 3s".formatted(status));
        lake.read(Browser.SET);

        for (int i = 0; i < 2; i++) {
            HttpResponse<String> reply = lake.get(Browser.SET, Browser.TRACK);
            assertThat(reply.statusCode()).isEqualTo(status);
            assertThat(reply.headers().firstValue("Retry-After")).hasValue("3");
        }
        assertThat(api().queue().subscriptions()).isEmpty();
        assertThat(lake.init().delta()).isNotEmpty();
        run(0, "fault " + status);
        assertThat(run(1, "collect 11")).contains("Nothing was done");
    }

    @Test
    void aDelayedCallIsOvertaken() {
        run(0, "fault delay --match /postings --for 2s");
        CompletableFuture<Void> delayed = CompletableFuture.runAsync(() -> post(1, 10));
        await().until(() -> api().test().faults().isEmpty());
        post(1, 30);
        delayed.join();

        assertThat(sourceTotals()).isEqualTo(Map.of("EUR", new BigDecimal("1E+1")));
    }

    @Test
    void aFailedV2WaitsForItsRetry() {
        post(1, 10);
        run(0, "fault v2");
        post(2, 20);
        post(3, 40);

        assertThat(api().source().failedUpdates(APP))
                .extracting(FailedUpdate::document)
                .containsExactly("0000000002");
        assertThat(sourceTotals().get("EUR")).isEqualByComparingTo("50");
        run(0, "v2 retry 11");
        assertThat(sourceTotals().get("EUR")).isEqualByComparingTo("70");
    }

    @Test
    void postingsOutlastAStoppedBroker() {
        run(0, "load 2LIS_11_VAITM");
        assertThat(run(0, "fault broker")).contains("broker");
        api().source().post(APP, POSTING);
        assertThat(api().source().application(APP).inOutbox()).isEqualTo(1);

        run(0, "fault clear");

        await().atMost(Duration.ofMinutes(2))
                .until(() -> api().source().application(APP).inOutbox() == 0);
        run(0, "reconcile");
        assertThat(run(0, "query sales --by WAERK --sum NETWR --format csv")).contains("EUR,10.00");
    }

    @Test
    void aScheduleFollowsTheClock() {
        run(0, "collect 11 --every 1h");
        await().until(() -> new Tables(landscape::queueDatabase).count("queue.schedule WHERE due_at > now()") == 1);
        api().source().post(APP, POSTING);

        run(0, "clock --advance 1h");

        await().until(() -> api().queue().status().stream()
                .noneMatch(station -> !station.station().toString().equals("delta queue") && station.postings() > 0));
        assertThat(run(0, "clock --set 2031-05-06")).startsWith("2031-05-06T00:00:0");
    }

    @Test
    void aLastingLandscapeRefusesItAll() {
        TestLandscape lasting = TestLandscape.shared();

        for (String command : List.of("reset", "clock --advance 1d", "fault drop", "scenario run expired-token")) {
            TestLandscape.Result result = lasting.run(command.split(" "));
            assertThat(result.exit()).as(command).isEqualTo(1);
            assertThat(result.err()).contains("up --test");
        }
        assertThat(new Deltawerk(api().url(), "").queue().subscriptions())
                .as("without a token")
                .isEmpty();
    }

    @Test
    void aFolderWithDataCannotBecomeOneForTests() throws IOException {
        Files.createDirectory(folder.resolve("postgres"));

        assertThat(run(1, "up --test --detach --port 0 --data", folder)).contains("it was created without");
        assertThat(folder.resolve("test-mode")).doesNotExist();
    }

    private String state() {
        return Stream.of(
                        "status",
                        "requests",
                        "subscribers",
                        "datasource list",
                        "odata",
                        "outlet list",
                        "fault",
                        "query sales_items --format csv",
                        "statistics S001")
                .map(command -> run(0, command))
                .collect(joining());
    }
}
