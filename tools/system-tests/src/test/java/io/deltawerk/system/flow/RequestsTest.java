package io.deltawerk.system.flow;

import static io.deltawerk.system.flow.Sales.ITEMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.warehouse.Request;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestsTest extends OnSharedLandscape {

    @Test
    void aPsaRequestThatATargetHasNotAppliedIsNotDeletedWithoutForce() {
        Map<String, Request> requests = sales.deliver(order, 10);
        api.warehouse().deleteRequest(requests.get("sales_direct").id(), false, false);

        assertThatThrownBy(
                        () -> api.warehouse().deleteRequest(requests.get(ITEMS).id(), false, false))
                .hasMessageContainingAll("sales_direct has not applied it", "deltawerk load 2LIS_11_VAITM", "--force");
        sales.load();
        assertThat(sales.netValues()).containsOnly(10L);
    }

    @Test
    void aSecondInitIsRefused() {
        assertThatThrownBy(() -> api.warehouse().load(ITEMS, RequestKind.INIT))
                .hasMessageContainingAll("overlaps the earlier init with all rows", "deltawerk load 2LIS_11_VAITM");
    }
}
