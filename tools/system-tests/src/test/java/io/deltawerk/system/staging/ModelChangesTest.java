package io.deltawerk.system.staging;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.system.TestLandscape;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ModelChangesTest extends OnStagingLandscape {
    private static final String MODEL = """
            dso:
              items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR], fields: [MATNR, NETWR]}
            cubes:
              sales: {from: items, characteristics: [MATNR], key-figures: [NETWR]}
            """;

    @BeforeEach
    void loadTwoRequests() {
        apply(MODEL);
        postAndLoad(1, "10 A 1 10", "20 B 2 20");
        postAndLoad(1, "10 A 1 15", "20 B 2 20");
    }

    private List<String> plan(String model) {
        saveModel(model);
        return api().staging().plan(List.of()).steps().stream()
                .map(step ->
                        step.action().code() + " " + step.name() + (step.drop() == null ? "" : " needs " + step.drop()))
                .toList();
    }

    @Test
    void aNewFieldAndNewRulesAreFilledInWithoutLoss() {
        assertThat(plan(MODEL)).isEmpty();
        assertThat(plan(MODEL.replace("[MATNR, NETWR]", "[MATNR, NETWR, KWMENG], rules: {NETWR: NETWR * 2}")))
                .containsExactly("alter items", "recompute items");
        assertThat(rows("items").get(0)).doesNotContain("EA");

        run(0, "model apply");
        run(0, "load " + ITEMS);
        assertThat(rows("items", "KWMENG", "NETWR")).containsExactly("1 30.00", "2 40.00");
        assertThat(rows("sales")).containsExactly("A EUR 30.00", "B EUR 40.00");
        assertAllEqual();
    }

    @Test
    void aMaximumOfAWrongRuleGoesWithIt() {
        String tops = MODEL.replace(
                "dso:",
                "dso:\n  tops: {from: items, key: [MATNR], fields: [NETWR], aggregation: {NETWR: "
                        + "max}, rules: {NETWR: NETWR * %d}}");
        apply(tops.formatted(100));
        run(0, "load " + ITEMS);
        apply(tops.formatted(1));
        run(0, "load " + ITEMS);

        assertThat(rows("tops", "NETWR")).containsExactly("15.00", "20.00");
    }

    @Test
    void requestsOfEarlierRulesCanStillBeDeleted() {
        long underOldRules = lastRequest("sales");
        apply(MODEL.replace("key-figures: [NETWR]", "key-figures: [NETWR], filter: MATNR == 'A'"));
        postAndLoad(2, "10 A 1 1");
        run(0, "requests delete --yes", underOldRules);
        run(0, "load " + ITEMS);

        assertThat(rows("sales")).containsExactly("A EUR 16.00");
        assertAllEqual();
    }

    @Test
    void whatWouldDropDataMustBeNamedAndWhatStandsOnItFollows() {
        assertThat(plan(MODEL.replace("key: [VBELN, POSNR]", "key: [VBELN, POSNR, MATNR]")))
                .containsExactly("rebuild items needs items", "recompute sales");
        assertThat(run(1, "model apply")).contains("The DSO items holds data", "deltawerk model apply --drop items");
        assertThat(run(1, "model apply --drop items --drop sales")).contains("Cannot drop sales");
        assertThat(rows("items")).hasSize(2);

        run(0, "model apply --drop items");
        postAndLoad(1, "10 C 1 15");
        assertThat(rows("sales")).containsExactly("C EUR 15.00");
        assertAllEqual();
    }

    @Test
    void aTargetThatLeavesKeepsItsDataAndGoesOnWhenItComesBack() {
        assertThat(plan(MODEL.substring(0, MODEL.indexOf("cubes")))).containsExactly("keep sales");
        run(0, "model apply");
        postAndLoad(2, "10 A 1 1");
        apply(MODEL);
        run(0, "load " + ITEMS);

        assertThat(rows("sales")).containsExactly("A EUR 16.00", "B EUR 20.00");
    }

    @Test
    void aDtpTakesItsRowsAlongThroughAllStepsAndSoDoesASource() {
        String dataSource =
                "datasources: {ZMORE: {key: [VBELN, POSNR], fields: [VBELN, POSNR, MATNR, NETWR, WAERK]}}\n";
        apply(MODEL + dataSource + "dtps: {more: {from: ZMORE, to: items}}");
        withFile(0, "load ZMORE --as delta --source one --file", "VBELN,POSNR,MATNR,NETWR,WAERK", "7,10,A,100,EUR");
        withFile(0, "load ZMORE --as delta --source two --file", "VBELN,POSNR,MATNR,NETWR,WAERK", "8,10,A,1000,EUR");
        run(0, "model apply --drop ZMORE@two");
        assertThat(rows("sales")).containsExactly("A EUR 115.00", "B EUR 20.00");

        assertThat(plan(MODEL + dataSource)).contains("drop more@one needs more");
        run(0, "model apply --drop more");
        assertThat(rows("sales")).containsExactly("A EUR 15.00", "B EUR 20.00");
        assertAllEqual();
    }

    /** Each connection has prepared the statements that read the DSO's rows. */
    @Test
    void loadsGoOnAtOnceAfterAColumnHasGrown() {
        for (int length : List.of(5, 9)) {
            apply("""
                    datasources: {ZGROWS: {key: [ID], fields: {ID: {type: CHAR}, N: {type: DEC, length: %d}}}}
                    dso: {grows: {from: ZGROWS, key: [ID]}}
                    """.formatted(length));
            for (int load = 1; load <= 4; load++) {
                withFile(0, "load ZGROWS --as delta --file", "ID,N", "a," + length + load);
            }
        }
        assertThat(rows("grows")).containsExactly("a 94");
    }

    @Test
    void aLongerFieldKeepsThePsaReadable() {
        String texts = "datasources: {ZTEXTS: {key: [ID], fields: {ID: {type: CHAR, length: %d}}}}\n";
        apply(texts.formatted(2) + MODEL.replace("dso:", "dso:\n  texts: {from: ZTEXTS, key: [ID]}"));
        withFile(0, "load ZTEXTS --as delta --file", "ID", "AB");
        apply(texts.formatted(4)
                + MODEL.replace(
                        "dso:", "dso:\n  texts: {from: ZTEXTS, key: [ID]}\n  later: {from: ZTEXTS, key: [ID]}"));
        withFile(0, "load ZTEXTS --as delta --file", "ID", "ABCD");

        assertThat(rows("later")).containsExactly("AB", "ABCD").isEqualTo(rows("texts"));
        assertThat(plan(texts.formatted(1) + MODEL)).contains("drop ZTEXTS@file needs ZTEXTS");
    }

    @Test
    void aFaultyModelChangesNothingAndCanBeCheckedWithoutALandscape() {
        saveModel(MODEL.replace("from: items", "from: item"));

        assertThat(run(1, "model apply")).contains("model.yaml:4: ", "Did you mean 'items'?");
        assertThat(TestLandscape.command(Map.of(), "model", "check", modelFolder.toString())
                        .err())
                .contains("model.yaml:4: ");
        assertThat(rows("sales")).hasSize(2);
    }
}
