package io.deltawerk.system.flow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.Station;
import io.deltawerk.client.http.Query;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.queue.CollectiveRunResult;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.system.TestLandscape;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One test's customer, orders and subscribers in a landscape that others may use too. It sees only its own rows. */
final class Sales implements AutoCloseable {
    static final String APP = "11";
    static final String ITEMS = "2LIS_11_VAITM";
    static final String DSO = "sales_items";
    static final List<String> TARGETS = List.of(DSO, "sales", "sales_direct");

    private static final AtomicLong NUMBERS = new AtomicLong(8_100_000_000L);

    final String customer = newOrder();
    private final TestLandscape landscape;

    /** Starts in queued delta, with nothing waiting for the warehouse. */
    Sales(TestLandscape landscape) {
        this.landscape = landscape;
        mode(UpdateMode.QUEUED);
        collectAndLoad();
    }

    static String newOrder() {
        return Long.toString(NUMBERS.incrementAndGet());
    }

    Deltawerk api() {
        return landscape.api();
    }

    /** A posting that gives an order's only item this net value. */
    String posting(String order, long euros) {
        return """
                {"VBAK": {"VBELN": "%s", "VKORG": "1000", "KUNNR": "%s", "ERDAT": "2026-03-01", "WAERK": "EUR"},
                 "VBAP": [{"POSNR": "10", "MATNR": "AAA", "WERKS": "1000", "KWMENG": 1, "VRKME": "EA", "NETWR": %d}]}
                """.formatted(order, customer, euros);
    }

    void post(String order, long euros) {
        api().source().post(APP, posting(order, euros));
    }

    void postIn(String organisation, String order, long euros) {
        api().source()
                .post(
                        APP,
                        posting(order, euros)
                                .replace("\"VKORG\": \"1000\"", "\"VKORG\": \"%s\"".formatted(organisation)));
    }

    /** In one call: values of 1, 2, 3… euros, each for the order that is named next. */
    void postMany(int postings, Supplier<String> orders) {
        if (postings == 0) {
            return;
        }
        api().source()
                .post(
                        APP,
                        IntStream.rangeClosed(1, postings)
                                .mapToObj(euros -> posting(orders.get(), euros))
                                .collect(joining()));
    }

    void mode(UpdateMode mode) {
        api().queue().switchMode(APP, mode);
    }

    CollectiveRunResult collect() {
        return api().queue().collect(APP);
    }

    LoadResult load() {
        return api().warehouse().load(ITEMS, null);
    }

    LoadResult repeat() {
        return api().warehouse().load(ITEMS, RequestKind.REPEAT);
    }

    LoadResult collectAndLoad() {
        collect();
        return load();
    }

    /** Posts, collects and loads, and returns the request of each target and of the PSA. */
    Map<String, Request> deliver(String order, long euros) {
        post(order, euros);
        return collectAndLoad().requests().stream().collect(Collectors.toMap(Request::target, request -> request));
    }

    List<Map<String, String>> rows(String target, String... by) {
        Rows rows = new Rows();
        api().warehouse().query(target, new Query(List.of(by), List.of("KUNNR=" + customer)), rows);
        return rows.asMaps();
    }

    /** The customer's net value in the DSO, the cube behind it and the direct cube. */
    List<Long> netValues() {
        return TARGETS.stream().map(target -> netValue(rows(target))).toList();
    }

    long netValueInStatistics() {
        Rows rows = new Rows();
        api().source().statistics("S001", new Query(List.of(), List.of("KUNNR=" + customer)), rows);
        return netValue(rows.asMaps());
    }

    static long netValue(List<Map<String, String>> rows) {
        return rows.stream()
                .mapToLong(row -> new BigDecimal(row.get("NETWR")).longValueExact())
                .sum();
    }

    Subscriber subscriber(String name) {
        return new Subscriber(this, customer + "-" + name);
    }

    /** One that has confirmed its init. */
    Subscriber subscribed(String name) {
        Subscriber subscriber = subscriber(name);
        subscriber.read(null);
        subscriber.confirm();
        return subscriber;
    }

    Station station(String station) {
        return station(
                each -> each.station().toString().equals(station) || each.name().equals(station));
    }

    Station station(Predicate<Station> wanted) {
        api().source().flush(APP);
        return api().warehouse().status().stream().filter(wanted).findFirst().orElseThrow();
    }

    void assertReconciled() {
        assertThat(api().warehouse().reconcile(null).targets())
                .isNotEmpty()
                .allSatisfy(target ->
                        assertThat(target.verdict()).as("%s", target).isEqualTo(Reconciliation.Verdict.EQUAL));
    }

    @Override
    public void close() {
        api().queue().subscriptions().stream()
                .filter(each -> each.subscriber().startsWith(customer))
                .forEach(each -> api().queue().unsubscribe(each.dataSource(), each.subscriber()));
        mode(UpdateMode.QUEUED);
    }
}
