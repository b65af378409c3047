package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.client.queue.QueueApi;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.system.TestLandscape;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RetentionTest {
    @Test
    void retentionKeepsWhatIsUnconfirmedAndDropsTheRest() throws IOException {
        try (TestLandscape landscape = TestLandscape.startWith("deltawerk.queue.retention=0s")) {
            Sales sales = new Sales(landscape);
            QueueApi queue = sales.api().queue();
            String order = Sales.newOrder();
            Subscriber slow = sales.subscribed("slow");
            sales.deliver(order, 10);

            queue.housekeeping();
            assertThat(slow.images()).as("never asked for").containsExactly("N 10.00");
            queue.housekeeping();
            assertThat(slow.images()).as("read, but not confirmed").containsExactly("N 10.00");

            slow.confirm();
            sales.post(order, 30);
            queue.housekeeping();
            assertThat(PlainConsumer.read(sales.api())).isEmpty();
            assertThatThrownBy(() -> slow.read(RequestKind.REPEAT))
                    .hasFieldOrPropertyWithValue("code", "DELTA_EXPIRED")
                    .hasMessageContainingAll("its data has been removed", "leave out --repeat", "--repair");
            assertThatThrownBy(sales::repeat)
                    .hasMessageContainingAll("its data has been removed", "leave out --repeat", "--repair");

            sales.collectAndLoad();
            assertThat(sales.netValues()).containsOnly(30L);
            assertThat(slow.images()).containsExactly("X -10.00", "30.00");

            queue.unsubscribe(ITEMS, slow.name);
            queue.housekeeping();
            assertThat(PlainConsumer.read(sales.api()))
                    .as("with the abandoned subscriber removed")
                    .isEmpty();
        }
    }
}
