package io.deltawerk.system.chain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.chain.ChainRun;
import io.deltawerk.client.reporting.HubState;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.system.Tables;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Kills the landscape at every kind of step, at the worst moment: the work is done, and the run does not know it. Steps
 * that run side by side share a kill.
 */
class ChainCrashTest extends OnChains {
    private static final int ORDERS = 300;
    private static final String MODEL = """
            infoobjects: {MATNR: {type: CHAR, length: 18, alpha: true, attributes: []}}
            datasources: {ZBONUS: {delta: additive, fields: {ID: {type: CHAR}, N: {type: DEC}}}}
            dso:
              items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR]}
              late: {from: 2LIS_11_VAITM, key: [VBELN, POSNR], activation: manual}
            cubes:
              sales: {from: items, characteristics: [VKORG], key-figures: [NETWR], accelerator: true}
              asked: {from: 2LIS_11_VAITM, run: manual, characteristics: [VKORG], key-figures: [NETWR]}
              bonus: {from: ZBONUS, characteristics: [ID], key-figures: [N]}
            destinations: {after_crashes: {from: sales, file: csv}}
            chains:
              every_step:
                parallel: 9
                steps:
                  collect: {collect: "11"}
                  file: {load: ZBONUS, file: bonus.csv, as: additive, after: start}
                  change_run: {changerun: all, after: start}
                  pay: {command: echo paid >> payments, retries: 3, after: start}
                  arrival: {wait-for: flag, after: start}
                  go: {approval: Go?, after: start}
                  load: {load: 2LIS_11_VAITM, after: [collect, file, change_run, pay, arrival, go]}
                  any: {decide: {some: load.ROWS > 0}}
                  activate: {activate: late, after: {any: some}}
                  dtp: {dtp: asked, after: {any: some}}
                  roll_up: {rollup: sales, after: {any: some}}
                  hub: {hub: after_crashes, after: {any: some}}
                  compress: {compress: all, after: [activate, dtp, roll_up, hub]}
                  reconcile: {reconcile: sales, after: [activate, dtp, roll_up, hub]}
                  repair: {repair: 2LIS_11_VAITM, after: [activate, dtp, roll_up, hub]}
                  clean_up: {cleanup: all, older-than: 0s, after: [activate, dtp, roll_up, hub]}
                  sub: {chain: tidy, after: [activate, dtp, roll_up, hub]}
              tidy:
                steps: {again: {load: all}}
            """;

    private final Tables warehouse = new Tables(landscape::warehouseDatabase);

    @Test
    void aChainThatIsKilledAtEachStepEndsWithExactTotals() throws Exception {
        apply(MODEL);
        run(0, "load " + ITEMS);
        withFile(0, "write matnr", "MATNR", "AAA");
        deliver("bonus.csv", 60, "ID,N\nx,5");
        api().source()
                .post(
                        APP,
                        IntStream.rangeClosed(1, ORDERS)
                                .mapToObj(order -> """
                {"VBAK": {"VBELN": "%d", "VKORG": "1", "WAERK": "EUR"}, "VBAP": [{"POSNR": "1", "NETWR": "%<d.01"}]}
                """.formatted(order))
                                .collect(joining()));
        withhold("collect", "file", "change_run", "pay");
        run(0, "chain run every_step");
        killOnceDone(4, "load");

        deliver("flag", 60, "");
        awaitStep(1, "collect", "green/2");
        assertThat(steps(1)).containsEntry("pay", "unknown").containsEntry("go", "waiting");
        run(0, "chain approve 1");
        run(0, "chain green 1 pay");
        killOnceDone(1, "activate", "dtp", "roll_up", "hub");
        killOnceDone(4, "compress", "reconcile", "repair", "clean_up");
        assertTotals();
        killOnceDone(4);

        assertThat(awaitEnd(1)).as(() -> run(0, "chain log 1")).isEqualTo(ChainRun.Status.GREEN);
        assertTotals();
        assertThat(steps(1))
                .allSatisfy((step, status) -> assertThat(status)
                        .as(step)
                        .isEqualTo(Set.of("pay", "arrival", "go", "any", "sub").contains(step) ? "green" : "green/2"));
        assertThat(api().chains().runs("tidy", 9)).hasSize(1);
        assertThat(modelFolder.resolve("payments")).hasContent("paid");
        assertThat(rows("matnr")).containsExactly("AAA");
        assertThat(api().reporting().destinations())
                .singleElement()
                .extracting(HubState::request, HubState::rows)
                .containsExactly(1L, 1L);
        run(0, "activate late");
        run(0, "dtp run asked");
        assertThat(api().warehouse().reconcile(ITEMS).targets())
                .hasSize(4)
                .allMatch(target -> target.verdict() == Reconciliation.Verdict.EQUAL);
    }

    @AfterEach
    void letAllResultsPass() {
        warehouse.execute("DROP FUNCTION IF EXISTS warehouse.withhold CASCADE; DROP SEQUENCE IF EXISTS warehouse.done");
    }

    private void assertTotals() {
        BigDecimal total = BigDecimal.valueOf(ORDERS * (ORDERS + 1L) / 2).add(BigDecimal.valueOf(ORDERS, 2));
        for (String target : List.of("items", "late", "sales", "asked")) {
            assertThat(rows(target, "NETWR").stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add))
                    .as(target)
                    .isEqualTo(total);
        }
        assertThat(rows("bonus")).containsExactly("x 5");
    }

    /** The database refuses to store these steps as green, and counts how many it has seen so. */
    private void withhold(String... steps) {
        warehouse.execute("""
                CREATE SEQUENCE IF NOT EXISTS warehouse.done MINVALUE 0;
                SELECT setval('warehouse.done', 0);
                CREATE OR REPLACE FUNCTION warehouse.withhold() RETURNS trigger LANGUAGE plpgsql AS $$
                DECLARE green integer := count(*) FROM jsonb_each(NEW.state::jsonb -> 'states')
                                         WHERE key = ANY ('{%s}') AND value ->> 'status' = 'green';
                BEGIN
                    IF green > 0 THEN
                        PERFORM setval('warehouse.done', green);
                        RAISE 'withheld by a test';
                    END IF;
                    RETURN NEW;
                END $$;
                CREATE OR REPLACE TRIGGER withhold BEFORE UPDATE ON warehouse.chain_run
                FOR EACH ROW EXECUTE FUNCTION warehouse.withhold()
                """.formatted(String.join(",", steps)));
    }

    private void killOnceDone(long steps, String... withheldNext) {
        eventually(() -> warehouse
                        .column("SELECT last_value FROM warehouse.done", Long.class)
                        .get(0)
                >= steps);
        landscape.kill();
        withhold(withheldNext);
        landscape.restart();
    }
}
