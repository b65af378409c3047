package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.client.Station;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import io.deltawerk.client.source.UpdateMode;
import java.util.List;
import org.junit.jupiter.api.Test;

class SubscribersTest extends OnSharedLandscape {
    @Test
    void subscribersReadIndependently() {
        Subscriber quick = sales.subscribed("quick");
        Subscriber slow = sales.subscribed("slow");
        sales.deliver(order, 10);
        assertThat(quick.images()).containsExactly("N 10.00");
        quick.confirm();
        sales.deliver(order, 30);

        assertThat(quick.deltaQueue().postings()).isOne();
        assertThat(slow.deltaQueue().postings()).isEqualTo(2);
        assertThat(quick.images()).containsExactly("X -10.00", "30.00");
        assertThat(slow.images()).containsExactly("N 10.00", "X -10.00", "30.00");
    }

    @Test
    void afterAnUnconfirmedRequestTheNextStartsAtTheSamePlace() {
        Subscriber subscriber = sales.subscribed("forgetful");
        sales.deliver(order, 10);
        subscriber.read(null);
        assertThat(subscriber.deltaQueue().note()).matches("Its delta request \\d+ is not confirmed.*");
        sales.deliver(order, 30);

        assertThat(subscriber.images()).containsExactly("N 10.00", "X -10.00", "30.00");
        subscriber.confirm();
        assertThat(subscriber.images()).isEmpty();
    }

    @Test
    void aRepeatBringsTheLastRequestAndWhatIsNew() {
        Subscriber subscriber = sales.subscribed("repeating");
        for (int euros : List.of(10, 20)) {
            sales.deliver(order, euros);
            subscriber.read(null);
            subscriber.confirm();
        }
        sales.deliver(order, 30);

        assertThat(subscriber.images(RequestOrder.of(RequestKind.REPEAT)))
                .containsExactly("X -10.00", "20.00", "X -20.00", "30.00");
    }

    @Test
    void whatWaitedInTheQueueDuringTheInitComesOnce() {
        sales.post(order, 10);
        Subscriber subscriber = sales.subscriber("late");
        assertThat(subscriber.images()).containsExactly("N 10.00");
        subscriber.confirm();
        sales.post(order, 20);
        sales.mode(UpdateMode.DIRECT);
        sales.post(order, 30);

        assertThat(subscriber.deltaQueue())
                .extracting(Station::postings, Station::luws)
                .containsExactly(2L, 2L);
        assertThat(subscriber.images()).containsExactly("X -10.00", "20.00", "X -20.00", "30.00");
    }

    @Test
    void callsOutOfTurnAreRefusedWithTheirRemedy() {
        Subscriber subscriber = sales.subscriber("hasty");
        assertThatThrownBy(() -> subscriber.read(RequestKind.REPEAT))
                .hasMessageContainingAll("it has had no init", "--subscriber " + subscriber.name + " --init");

        long unread =
                api.queue().open(ITEMS, subscriber.name, RequestOrder.of(null)).id();
        assertThatThrownBy(() -> api.queue().confirm(unread))
                .hasMessageContaining("it was not read to its end. Read its images first.");

        sales.subscribed("hasty");
        assertThatThrownBy(() -> subscriber.read(RequestKind.INIT))
                .hasMessageContainingAll("twice", "deltawerk subscribers remove 2LIS_11_VAITM " + subscriber.name);
        assertThatThrownBy(() -> api.queue().open(ITEMS, "warehouse", RequestOrder.of(null)))
                .hasMessageContaining("the loader subscribes under that name");
    }
}
