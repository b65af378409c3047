package io.deltawerk.system.chain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.system.Tables;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChainsTest extends OnChains {
    @Test
    void theShippedChainLoadsAndWaitsForItsScheduleToBeResumed() throws IOException {
        applyShipped();
        api().source()
                .post(
                        APP,
                        "{\"VBAK\": {\"VBELN\": \"1\", \"WAERK\": \"EUR\"}, \"VBAP\": [{\"POSNR\": \"10\", \"NETWR\": 7}]}");
        api().test().advance(Duration.ofDays(2));
        assertThat(run(0, "chain list"))
                .containsPattern("content +sales_daily +0 2 \\* \\* \\* UTC \\(paused\\) +Master data");
        assertThat(run(0, "chain run sales_daily --wait --serial"))
                .contains("1 posting(s) collected", "Run 1 of sales_daily is green");
        assertThat(rows("sales", "NETWR")).containsExactly("7.00");
        assertThat(run(0, "chain runs sales_daily")).contains(System.getProperty("user.name"));
        run(0, "chain resume sales_daily");
        api().test().advance(Duration.ofDays(3));
        assertThat(awaitEnd(2)).isEqualTo(ChainRun.Status.GREEN);
        assertThat(api().chains().runs("sales_daily", 9))
                .map(ChainRun::startedBy)
                .hasSize(2)
                .startsWith("the schedule");
    }

    /** Berlin skips 02:30 on 28 March 2027, and has it twice on 31 October. */
    @ParameterizedTest
    @CsvSource({
        "2027-03-27T23:00:00Z, 2027-03-28T01:30:00Z, 2027-03-29T00:30:00Z",
        "2027-10-30T23:00:00Z, 2027-10-31T00:30:00Z, 2027-11-01T01:30:00Z"
    })
    void aNightlyChainRunsOnceInTheNightInWhichTheClocksChange(Instant evening, Instant due, Instant dueNext) {
        apply(SALES);
        run(0, "clock --set " + evening);
        apply(
                SALES
                        + "chains: {nightly: {start: {cron: 30 2 * * *, zone: Europe/Berlin}, steps: {pause: {changerun: all}}}}");
        eventually(() -> due.equals(api().chains().chain("nightly").dueAt()));
        for (int quarter = 0; quarter < 20; quarter++) {
            api().test().advance(Duration.ofMinutes(15));
        }
        assertThat(api().chains().runs("nightly", 9))
                .singleElement()
                .satisfies(run -> assertThat(run.startedAt()).isBetween(due, due.plusSeconds(600)));
        assertThat(api().chains().chain("nightly").dueAt()).isEqualTo(dueNext);
    }

    @Test
    void commandsAreJudgedByExitCodeAndOutputAndEndedByTheirTimeout() throws IOException {
        apply(SALES + """
                chains:
                  commands:
                    parallel: 9
                    steps:
                      words: {command: [echo, "a; b", $HOME], output-has: '^a; b \\$HOME$'}
                      code: {command: exit 4, exit: [0, 4], after: start}
                      has: {command: echo nothing, output-has: done, after: start}
                      lacks: {command: 'printf "ERROR\\0 1\\nfine" >&2', output-lacks: ERROR, after: start}
                      absent: {command: [no-such-program], after: start}
                      second: {command: 'test -f tried || ! touch tried', retries: 2, retry-after: 0s, after: start}
                      slow: {command: 'echo $$ > pid; sleep 600', timeout: 1h, retries: 1, after: start}
                      who: {command: 'echo $DELTAWERK_CHAIN/$DELTAWERK_STEP', after: start}
                      which: {decide: {own: 'who.OUTPUT == "commands/who"'}}
                      mine: {raise: unheard, after: {which: own}}
                      other: {raise: unheard, after: {which: otherwise}}
                """);
        run(0, "chain run commands");
        eventually(() -> Collections.frequency(steps(1).values(), "running") == 1
                && steps(1).get("second").equals("green/2")
                && steps(1).get("mine").equals("green"));
        ProcessHandle slow = ProcessHandle.of(Long.parseLong(
                        Files.readString(modelFolder.resolve("pid")).strip()))
                .orElseThrow();
        api().test().advance(Duration.ofHours(1));
        assertThat(awaitEnd(1)).isEqualTo(ChainRun.Status.RED);
        eventually(() -> !slow.isAlive());
        assertThat(steps(1))
                .containsAllEntriesOf(Map.of(
                        "words",
                        "green",
                        "code",
                        "green",
                        "has",
                        "red",
                        "lacks",
                        "red",
                        "absent",
                        "red",
                        "slow",
                        "unknown",
                        "other",
                        "unreached"));
        assertThat(run(0, "chain log commands"))
                .contains(
                        "The output lacks 'done'",
                        "The output has 'ERROR'",
                        "no-such-program",
                        "timeout of 3600 s",
                        "deltawerk chain repair 1 slow");
        assertThat(run(1, "chain skip 1 words"))
                .contains("words is green. Choose from: has, lacks, absent, slow, other");
    }

    @Test
    void aFailureInASubchainCallsTheWebhookAndOneRepairMendsBothRuns() throws IOException {
        List<String> calls = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        hook.createContext("/", call -> {
            calls.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            call.sendResponseHeaders(calls.size() == 1 ? 503 : 204, -1);
            call.close();
        });
        hook.start();
        try {
            apply(SALES + """
                    chains:
                      parent:
                        start: {events: orders_ready}
                        webhook: http://127.0.0.1:%d/secret
                        steps: {sub: {chain: child}, load: {load: all}}
                      child:
                        steps: {once: {command: echo x >> once}, mount: {command: test -f mounted}}
                    """.formatted(hook.getAddress().getPort()));
            assertThat(run(1, "chain raise order_ready")).contains("orders_ready");
            run(0, "chain raise orders_ready");
            assertThat(awaitEnd(1)).isEqualTo(ChainRun.Status.RED);
            assertThat(run(0, "status")).contains("Run 2 of child failed at mount", "deltawerk chain repair 1");
            eventually(() -> run(0, "chain log 1").contains("it answered with HTTP 503"));
            api().test().advance(Duration.ofMinutes(1));
            eventually(() -> run(0, "chain log 1").contains("The webhook was told"));
            assertThat(calls)
                    .hasSize(2)
                    .allMatch(body -> body.contains("\"chain\":\"parent\"") && body.contains("\"step\":\"sub\""));
            assertThat(run(0, "chain log 1") + run(0, "chain list --format json"))
                    .contains("the event orders_ready")
                    .doesNotContain("secret");

            save(modelFolder.resolve("mounted"), "");
            run(0, "chain repair child --wait");
            assertThat(awaitEnd(1)).isEqualTo(ChainRun.Status.GREEN);
            assertThat(modelFolder.resolve("once")).hasContent("x");
        } finally {
            hook.stop(0);
        }
    }

    @Test
    void runsOfOneChainTakeTurnsAndEachWaitsForANewFileAndAnApproval() throws IOException {
        apply("""
                datasources: {ZDAY: {key: [ID], fields: {ID: {type: CHAR}, N: {type: DEC}}}}
                dso: {days: {from: ZDAY, key: [ID]}}
                chains:
                  daily:
                    steps:
                      arrival: {wait-for: day.csv, timeout: 2h}
                      go: {approval: Load it?}
                      load: {load: ZDAY, file: day.csv, as: delta}
                """);
        deliver("day.csv", 60, "ID;N\nmon;1");
        run(0, "chain run daily");
        awaitStep(1, "go", "waiting");
        assertThat(Stream.generate(
                                () -> api().chains().start("daily", false, "me").id())
                        .limit(3))
                .containsOnly(2L);
        assertThat(api().chains().run(2).status()).isEqualTo(ChainRun.Status.QUEUED);
        run(0, "chain approve daily --wait");
        assertThat(rows("days")).containsExactly("mon 1");

        awaitStep(2, "arrival", "waiting");
        api().test().advance(Duration.ofHours(2));
        assertThat(steps(2)).containsEntry("arrival", "red");
        deliver("day.csv", 30, "ID;N\ntue;2");
        run(0, "chain repair 2");
        awaitStep(2, "go", "waiting");
        assertThat(run(1, "chain reject 2 --wait")).contains("Rejected by");
        run(0, "chain green 2 go --wait");
        assertThat(rows("days")).containsExactly("mon 1", "tue 2");

        run(0, "chain run daily");
        assertThat(run(0, "chain cancel daily")).contains("Run 3 of daily is red");
    }

    @Test
    void anUnknownOutcomeOrACancelInASubchainIsNotRetriedByItsParent() {
        apply(SALES + """
                chains:
                  parent:
                    handled-errors: success
                    steps:
                      sub: {chain: child, retries: 5, retry-after: 0s}
                      alarm: {changerun: all, after: {sub: error}}
                  child:
                    steps: {killed: {command: kill -9 $$}, go: {approval: Go?}}
                """);
        assertThat(run(1, "chain run parent --wait")).contains("deltawerk chain green 2 killed");
        assertThat(steps(1)).containsEntry("sub", "unknown").containsEntry("alarm", "planned");
        run(0, "chain green 2 killed");
        awaitStep(2, "go", "waiting");
        assertThat(api().chains().run(1).status()).isEqualTo(ChainRun.Status.YELLOW);
        run(0, "chain cancel 2");
        awaitEnd(1);
        assertThat(steps(1)).containsEntry("sub", "red/2").containsEntry("alarm", "green");
        assertThat(steps(2)).containsEntry("killed", "green").containsEntry("go", "red");
    }

    @Test
    void aReconciliationThatDiffersLeadsToARepair() {
        apply(SALES + """
                chains:
                  proof:
                    handled-errors: success
                    steps:
                      prove: {reconcile: all}
                      mend: {repair: 2LIS_11_VAITM, after: {prove: error}}
                      again: {reconcile: sales}
                """);
        postAndLoad(1, "10 AAA 1 5");
        new Tables(landscape::warehouseDatabase).execute("UPDATE public.sales SET netwr = 6");
        assertThat(run(0, "chain run proof --wait")).contains("sales is different", "sales is equal");
        assertThat(rows("sales", "NETWR")).containsExactly("5.00");
    }
}
