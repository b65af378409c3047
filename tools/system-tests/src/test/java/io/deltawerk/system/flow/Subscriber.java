package io.deltawerk.system.flow;

import io.deltawerk.client.Station;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.queue.Confirmation;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the items of one test's customer over REST. */
final class Subscriber {
    final String name;
    private final Sales sales;
    private long request;

    Subscriber(Sales sales, String name) {
        this.sales = sales;
        this.name = name;
    }

    List<Map<String, String>> read(@Nullable RequestKind kind) {
        return fetch(RequestOrder.of(kind));
    }

    private List<Map<String, String>> fetch(RequestOrder order) {
        request = sales.api().queue().open(Sales.ITEMS, name, order).id();
        Rows rows = new Rows();
        sales.api().queue().images(request, rows);
        return rows.asMaps().stream()
                .filter(row -> row.get("KUNNR").equals(sales.customer))
                .toList();
    }

    /** Record mode and net value of each image, such as {@code X -10.00}. */
    List<String> images() {
        return images(RequestOrder.of(null));
    }

    List<String> images(RequestOrder order) {
        return fetch(order).stream()
                .map(row -> (row.get("ROCANCEL") + " " + row.get("NETWR")).strip())
                .toList();
    }

    Confirmation confirm() {
        return sales.api().queue().confirm(request);
    }

    Station deltaQueue() {
        return sales.station(station -> name.equals(station.subscriber()));
    }
}
