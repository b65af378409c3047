package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.APP;
import static io.deltawerk.system.flow.Sales.DSO;
import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.deltawerk.client.source.FieldSpec;
import io.deltawerk.client.source.NewField;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The situations of docs/failures.md that are about changes to DataSources. */
class StructureFailuresTest extends OnRoughLandscape {
    private static final String ADD = "datasource add " + ITEMS + " ";
    private static final String HIDE = "datasource hide " + ITEMS + " ";

    private final List<String> fieldsBefore = fields();

    @ParameterizedTest
    @EnumSource
    void situation16AFieldIsAddedWhileQueuesHoldData(UpdateMode mode) throws IOException {
        sales.mode(mode);
        Subscriber subscriber = sales.subscribed("versions");
        String loaded = Sales.newOrder();
        sales.deliver(loaded, 1);
        sales.post(order, 10);
        sales.collect();
        sales.post(order, 20);

        run(ADD + name(mode) + " --formula NETWR*2 --additive");
        sales.deliver(order, 30);
        assertThat(subscriber.read(null).stream()
                        .filter(image -> image.get("VBELN").equals(order)))
                .extracting(image -> image.get("NETWR") + " " + image.get(name(mode)))
                .containsExactly("10.00 0.00", "-10.00 0.00", "20.00 0.00", "-20.00 -40.00", "30.00 60.00");
        assertThat(sales.rows(DSO)).extracting(row -> row.get(name(mode))).containsExactly("60.00", "0.00");
        assertThat(sales.netValues()).containsOnly(31L);
        assertThat(PlainConsumer.read(api()))
                .as("with the shipped schema")
                .filteredOn(posting -> posting.document().equals(order))
                .flatExtracting(PlainConsumer.Posting::images)
                .containsExactlyInAnyOrder("N 10.00", "X -10.00", "20.00", "X -20.00", "30.00");
        assertThat(verdicts())
                .containsExactly(
                        Reconciliation.Verdict.INCOMPLETE, Reconciliation.Verdict.EQUAL, Reconciliation.Verdict.EQUAL);

        run(REPAIR);
        assertThat(sales.rows(DSO)).extracting(row -> row.get(name(mode))).containsExactly("60.00", "2.00");
        assertThat(sales.netValues()).containsOnly(31L);
        sales.assertReconciled();
    }

    @Test
    void situation17AnotherDataSourceOfTheApplicationIsActivated() {
        String headers = "extract 2LIS_11_VAHDR --format csv --subscriber " + sales.customer;
        run(headers);
        run("datasource deactivate 2LIS_11_VAHDR");
        sales.post(order, 10);
        assertThat(run("datasource list")).containsPattern("2LIS_11_VAHDR +11 +false");

        assertThat(run("datasource activate 2LIS_11_VAHDR"))
                .contains("--subscriber %s --repair".formatted(sales.customer));
        sales.deliver(order, 30);
        assertThat(sales.netValues()).containsOnly(30L);
        sales.assertReconciled();
        assertThat(follow(run(1, headers))).contains(order);
    }

    @Test
    void situation18TheDataSourceChangedSinceItWasReplicated() {
        run("realtime start " + ITEMS);
        api().source().addField(ITEMS, NewField.fromPool("VKBUR"));
        api().source().post(APP, sales.posting(order, 10).replace("\"VKORG\"", "\"VKBUR\": \"B1\", \"VKORG\""));
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(sales.rows(DSO))
                        .extracting(row -> row.get("VKBUR"))
                        .containsExactly("B1"));
        run("realtime stop " + ITEMS);

        api().source().hideField(ITEMS, "VKBUR");
        sales.deliver(order, 30);
        assertThat(sales.rows(DSO).get(0)).doesNotContainKey("VKBUR").containsEntry("NETWR", "30.00");
    }

    @Test
    void anInactiveDataSourceStillFeedsTheStatistics() {
        run("datasource deactivate " + ITEMS);
        sales.mode(UpdateMode.UNSERIALIZED_V3);
        sales.post(order, 10);
        sales.post(order, 20);
        assertThat(sales.netValueInStatistics()).isEqualTo(20);
        assertThat(String.join(" ", sales.collectAndLoad().notes())).contains("is not active");
        assertThat(verdicts()).containsOnly(Reconciliation.Verdict.UNPROVEN);

        run("datasource activate " + ITEMS);
        follow(run(1, "load " + ITEMS));
        assertThat(sales.netValues()).containsOnly(20L);
    }

    @Test
    void aHiddenFieldComesBackWithABackfillAndOlderRequestsStillRollBack() {
        api().source().post(APP, sales.posting(order, 10).replace("\"MATNR\"", "\"MATKL\": \"M1\", \"MATNR\""));
        Request beforeHiding = sales.deliver(order, 20).get(DSO);
        run(HIDE + "matkl");
        sales.deliver(order, 30);
        assertThat(sales.netValueInStatistics()).isEqualTo(30);
        run("requests delete " + beforeHiding.id());
        sales.load();
        sales.assertReconciled();

        run(ADD + "MATKL --backfill");
        assertThat(sales.rows(DSO)).extracting(row -> row.get("MATKL")).containsExactly("M1");
        assertThat(sales.netValues()).containsOnly(30L);
        sales.assertReconciled();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hide | POSNR | it is part of the key
            hide | GEWEI | unit of BRGEW. Hide those first
            hide | WERKS | the cube sales needs it
            hide | NOPE | Cannot find the field 'NOPE'
            add | NETWR | it has that field already
            add | NETWR --formula 1 | Add a field with a new name, such as ZNETWR, and then hide this one
            add | NOPE | it is not in the pool
            add | OWN --formula 1 | begins with Y or Z
            add | ZLOOP --formula ZLOOP+1 | Cannot find the field 'ZLOOP'
            add | ZTEST --formula NETWR>1 | gives a condition
            add | ZSHORT --formula KUNNR --length 3 | The field was not added, as a formula fails
            """)
    void anIncompatibleChangeIsRefusedWithTheWayToMakeIt(String verb, String arguments, String message) {
        sales.post(order, 10);
        assertThat(run(1, "datasource %s %s %s".formatted(verb, ITEMS, arguments)))
                .contains(message);
        assertThat(fields()).isEqualTo(fieldsBefore);
    }

    @Test
    void aFieldThatASelectionNeedsIsNotHidden() {
        run("extract %s --subscriber %s --init-without-data --where BUKRS=01..10".formatted(ITEMS, sales.customer));
        assertThat(run(1, HIDE + "BUKRS"))
                .contains("deltawerk subscribers remove %s %s".formatted(ITEMS, sales.customer));
    }

    @AfterEach
    void hideWhatWasAdded() {
        fields().stream().filter(field -> !fieldsBefore.contains(field)).forEach(field -> run(HIDE + field));
    }

    private static String name(UpdateMode mode) {
        return "ZDOUBLE" + mode.ordinal();
    }

    private List<String> fields() {
        return api().source().dataSource(ITEMS).fields().stream()
                .map(FieldSpec::name)
                .toList();
    }
}
