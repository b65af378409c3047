package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.APP;
import static io.deltawerk.system.flow.Sales.DSO;
import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.system.Backup;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;

/** The situations of docs/failures.md that are about restores and repairs. */
class RepairFailuresTest extends OnRoughLandscape {
    private static final String LOAD = "load " + ITEMS;

    /** After the restore the source posts more than it had, so its numbers alone would not give it away. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void situation10TheSourceIsRestoredToAnEarlierState(int postingsAfter) {
        sales.deliver(order, 10);
        Subscriber behind = sales.subscribed("behind");
        Subscriber ahead = sales.subscribed("ahead");
        Backup backup = Backup.of(landscape, "source");
        sales.deliver(order, 20);
        sales.deliver(Sales.newOrder(), 7);
        ahead.read(null);
        ahead.confirm();

        backup.restore();
        sales.postMany(postingsAfter, () -> order);
        sales.collect();
        long truth = postingsAfter == 0 ? 10 : postingsAfter;
        String refusal = run(1, LOAD);
        assertThat(refusal).contains("the source system was restored");
        assertThat(run("status")).contains(REPAIR);
        assertThat(verdicts()).containsOnly(Reconciliation.Verdict.UNPROVEN);
        assertThat(sales.netValues()).as("nothing wrong was loaded").containsOnly(27L);

        follow(refusal);
        assertThat(sales.netValues()).containsOnly(truth);
        assertThat(10 + Sales.netValue(behind.read(null)))
                .as("who had not passed the fork just goes on")
                .isEqualTo(truth);
        assertThatThrownBy(() -> ahead.read(RequestKind.REPEAT)).hasMessageContaining("was restored");
        assertThatThrownBy(ahead::images).hasMessageContaining("--subscriber %s --repair", ahead.name);
        assertThat(ahead.images(RequestOrder.of(RequestKind.REPAIR))).containsExactly("N %d.00".formatted(truth));
        ahead.confirm();

        sales.deliver(order, 50);
        assertThat(ahead.images()).containsExactly("X -%d.00".formatted(truth), "50.00");
        assertThat(sales.netValues()).containsOnly(50L);
        sales.assertReconciled();
    }

    @Test
    void realTimeStopsAtARestoreAndGoesOnAfterTheRepair() {
        sales.mode(UpdateMode.DIRECT);
        run("realtime start " + ITEMS);
        Backup backup = Backup.of(landscape, "source");
        sales.post(order, 20);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(sales.netValues()).containsOnly(20L));

        backup.restore();
        sales.postMany(3, () -> order);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThat(api().warehouse().realtime(ITEMS).problem()).contains(REPAIR));
        assertThat(sales.netValues()).containsOnly(20L);
        run(REPAIR);
        sales.post(order, 50);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(sales.netValues()).containsOnly(50L));
    }

    @Test
    void situation11RecordsAreMissingAndNobodyKnowsSinceWhen() {
        String other = Sales.newOrder();
        sales.deliver(order, 10);
        sales.deliver(other, 5);
        sales.deliver(Sales.newOrder(), 1);
        warehouse.execute("DELETE FROM public.sales_items WHERE vbeln IN ('%s', '%s')".formatted(order, other));

        String report = run(1, "reconcile");
        assertThat(report).contains("%s --where VBELN=%s,%s".formatted(REPAIR, order, other));
        assertThat(verdicts("VKORG=2000")).containsOnly(Reconciliation.Verdict.EQUAL);
        assertThat(follow(report)).contains("widened to all rows: the cube sales has no characteristic VBELN");
        assertThat(sales.netValues()).containsOnly(16L);
        sales.assertReconciled();
    }

    @Test
    void situation13TheWarehouseIsRestoredTwoDeltasBack() {
        sales.deliver(order, 10);
        Backup backup = Backup.of(landscape, "warehouse");
        sales.deliver(order, 20);
        sales.deliver(Sales.newOrder(), 7);

        backup.restore();
        assertThat(sales.netValues()).containsOnly(10L);
        sales.load();
        assertThat(sales.netValues()).containsOnly(27L);
        sales.assertReconciled();
    }

    @Test
    void situation19ADeletionWasLostAndAFullRepairFollows() {
        sales.deliver(order, 10);
        sales.deliver(Sales.newOrder(), 5);
        source.execute("DELETE FROM public.vbap WHERE vbeln = '%s'; DELETE FROM public.vbak WHERE vbeln = '%<s'"
                .formatted(order));

        assertThat(run(REPAIR + " --dry-run"))
                .containsPattern("VBELN=%s POSNR=000010 +\\(row\\) +missing +present".formatted(order));
        assertThat(sales.netValues()).containsOnly(15L);
        run(REPAIR);
        assertThat(sales.rows(DSO)).hasSize(1);
        assertThat(sales.netValues()).containsOnly(5L);
    }

    @Test
    void situation20AFullRepairGoesIntoACube() {
        sales.postMany(10, Sales::newOrder);
        sales.deliver(order, 10);
        source.execute("UPDATE public.vbap SET netwr = 13 WHERE vbeln = '%s'".formatted(order));

        List<Request> repair = api().warehouse().load(ITEMS, RequestKind.REPAIR).requests();
        assertThat(repair.subList(1, 4))
                .extracting(Request::target, Request::written)
                .containsExactly(tuple(DSO, 2L), tuple("sales", 1L), tuple("sales_direct", 1L));
        assertThat(warehouse.column(
                        "SELECT netwr::integer FROM public.sales_direct WHERE request = "
                                + repair.get(3).id(),
                        Integer.class))
                .containsExactly(3);
        assertThat(api().warehouse().load(ITEMS, RequestKind.REPAIR).requests().subList(1, 4))
                .extracting(Request::written)
                .containsOnly(0L);

        run("requests delete " + repair.get(3).id());
        assertThat(sales.netValues()).containsExactly(68L, 68L, 65L);
        sales.repeat();
        assertThat(sales.netValues()).containsOnly(68L);
    }

    @Test
    void aRepairOfSomeRowsLeavesTheOthersAsTheyAre() {
        String other = Sales.newOrder();
        sales.postIn("2000", other, 5);
        sales.deliver(order, 10);
        source.execute(
                "UPDATE public.vbap SET netwr = netwr + 100 WHERE vbeln IN ('%s', '%s')".formatted(order, other));
        sales.postIn("2000", Sales.newOrder(), 1);

        run(REPAIR + " --where VKORG=2000");
        assertThat(sales.netValues()).containsOnly(116L);
        assertThat(verdicts("VKORG=2000")).containsOnly(Reconciliation.Verdict.EQUAL);
        assertThat(verdicts()).containsOnly(Reconciliation.Verdict.DIFFERENT);
    }

    @ParameterizedTest
    @CsvSource({"delta.2LIS_11_VAITM, false", "delta.2LIS_11_VAITM, true", "extraction.11, false", "extraction.11, true"
    })
    void aTopicIsCreatedAgain(String topic, boolean withPostingsInIt) throws Exception {
        sales.deliver(order, 10);
        if (withPostingsInIt) {
            sales.post(order, 20);
            api().source().flush(APP);
        }
        if (topic.startsWith("delta")) {
            sales.collect();
        }
        try (Admin kafka =
                Admin.create(Map.of("bootstrap.servers", api().addresses().kafka()))) {
            kafka.deleteTopics(List.of(topic)).all().get();
            await().until(() -> !kafka.listTopics().names().get().contains(topic));
        }
        sales.collect();
        sales.post(Sales.newOrder(), 5);
        sales.collect();

        if (withPostingsInIt) {
            String refusal = run(1, LOAD);
            assertThat(refusal).contains("was sent to Kafka, and is no longer there");
            assertThat(sales.netValues()).containsOnly(10L);
            follow(refusal);
        }
        sales.deliver(Sales.newOrder(), 1);
        assertThat(sales.netValues()).containsOnly(withPostingsInIt ? 26L : 16L);
        assertThat(sales.station("extraction queue").postings()).isZero();
        sales.assertReconciled();
    }

    /** New postings take the old offsets, so the position points past some of them. */
    @Test
    void kafkaComesBackFromAnOlderCopy(@TempDir Path copy) throws IOException {
        sales.mode(UpdateMode.DIRECT);
        Path kafka = landscape.folder().resolve("kafka");
        run("down");
        FileSystemUtils.copyRecursively(kafka, copy);
        landscape.restart();
        sales.postMany(5, () -> order);
        sales.load();

        run("down");
        FileSystemUtils.deleteRecursively(kafka);
        FileSystemUtils.copyRecursively(copy, kafka);
        landscape.restart();
        sales.postMany(30, () -> order);
        sales.load();
        assertThat(sales.netValues()).containsOnly(30L);
        sales.assertReconciled();
    }
}
