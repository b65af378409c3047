package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.APP;
import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.Station;
import io.deltawerk.client.queue.CollectiveRunResult;
import io.deltawerk.client.queue.ModeSwitch;
import io.deltawerk.client.source.UpdateMode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpdateModesTest extends OnSharedLandscape {
    @Test
    void directDeltaMakesOneLuwOfEachPostingAndNeedsNoCollectiveRun() throws IOException {
        sales.mode(UpdateMode.DIRECT);
        Subscriber subscriber = sales.subscribed("direct");

        sales.postMany(25, Sales::newOrder);

        assertThat(inTopicSince(order))
                .hasSize(25)
                .extracting(PlainConsumer.Posting::luw)
                .doesNotHaveDuplicates();
        assertThat(subscriber.deltaQueue())
                .extracting(Station::postings, Station::luws)
                .containsExactly(25L, 25L);
        assertThat(sales.load().notes()).isEmpty();
        assertThat(sales.netValues()).containsOnly(325L);
    }

    @ParameterizedTest
    @CsvSource({"QUEUED, extraction queue, update queue", "UNSERIALIZED_V3, update queue, extraction queue"})
    void postingsWaitInTheirModesQueueUntilTheCollectiveRun(UpdateMode mode, String queue, String otherQueue) {
        sales.mode(mode);
        sales.postMany(3, Sales::newOrder);

        assertThat(sales.station(queue))
                .extracting(
                        Station::name,
                        Station::mode,
                        Station::subscriber,
                        Station::postings,
                        Station::luws,
                        Station::note,
                        Station::failed)
                .containsExactly(APP, mode, null, 3L, null, "Run: deltawerk collect 11", false);
        assertThat(sales.station(otherQueue).postings()).isZero();
        assertThat(sales.netValueInStatistics()).isEqualTo(6);
        assertThat(sales.load().notes())
                .containsExactly("3 posting(s) wait for a collective run. Run: deltawerk collect 11");
        assertThat(sales.netValues()).containsOnly(0L);

        assertThat(sales.collectAndLoad().notes()).isEmpty();
        assertThat(sales.netValues()).containsOnly(6L);
    }

    @ParameterizedTest
    @CsvSource({"QUEUED, 10000, 1", "QUEUED, 10001, 2", "UNSERIALIZED_V3, 20001, 3"})
    void aLuwHoldsUpToTenThousandPostings(UpdateMode mode, int postings, long luws) {
        sales.mode(mode);
        Subscriber subscriber = sales.subscribed("luws");
        List<String> orders = Stream.generate(Sales::newOrder).limit(50).toList();
        AtomicInteger turn = new AtomicInteger();
        sales.postMany(postings, () -> orders.get(turn.getAndIncrement() % orders.size()));

        assertThat(sales.collect().deliveries())
                .contains(new CollectiveRunResult.Delivery(ITEMS, luws, postings, 2L * postings - orders.size()));
        assertThat(subscriber.deltaQueue().luws()).isEqualTo(luws);
        sales.load();
        assertThat(sales.netValues())
                .containsOnly(LongStream.rangeClosed(postings - 49, postings).sum());
    }

    @Test
    void aSwitchDrainsTheOldPathSoThatAPlainConsumerReadsTheImagesInOrder() throws IOException {
        sales.post(order, 10);
        sales.post(order, 20);

        assertThat(api.queue().switchMode(APP, UpdateMode.DIRECT))
                .isEqualTo(new ModeSwitch(APP, UpdateMode.QUEUED, UpdateMode.DIRECT, 2));
        sales.post(order, 30);

        assertThat(inTopicSince(order))
                .flatExtracting(PlainConsumer.Posting::images)
                .containsExactly("N 10.00", "X -10.00", "20.00", "X -20.00", "30.00");
    }

    @ParameterizedTest
    @CsvSource({
        "DIRECT, QUEUED",
        "DIRECT, UNSERIALIZED_V3",
        "QUEUED, DIRECT",
        "QUEUED, UNSERIALIZED_V3",
        "UNSERIALIZED_V3, DIRECT",
        "UNSERIALIZED_V3, QUEUED"
    })
    void aSwitchInAnyDirectionFindsFullQueues(UpdateMode from, UpdateMode to) {
        sales.mode(from);
        Subscriber subscriber = sales.subscribed("switching");
        sales.postMany(20, () -> order);
        sales.collect();
        sales.postMany(30, () -> order);
        sales.mode(to);
        sales.postMany(7, () -> order);
        sales.collectAndLoad();
        assertThat(sales.netValues()).containsOnly(7L);
        assertThat(subscriber.images()).hasSize(2 * 57 - 1).endsWith("X -6.00", "7.00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2LIS_11_VAHDR", "2LIS_11_VAITM", "2LIS_11_VASCL", "2LIS_11_VAKON"})
    void theApiGivesThePublishedSchema(String dataSource) throws IOException {
        assertThat(new Schema.Parser().parse(api.source().schema(dataSource, null)))
                .isEqualTo(PlainConsumer.publishedSchema(dataSource));
    }

    private List<PlainConsumer.Posting> inTopicSince(String firstOrder) throws IOException {
        return PlainConsumer.read(api).stream()
                .filter(posting -> posting.document().startsWith("81")
                        && posting.document().compareTo(firstOrder) >= 0)
                .toList();
    }
}
