package io.deltawerk.system.trace;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.trace.Found;
import io.deltawerk.client.trace.Lineage;
import io.deltawerk.system.staging.OnStagingLandscape;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchTest extends OnStagingLandscape {
    private static final String MODEL = """

            dso:
              orders: {from: 2LIS_11_VAITM, key: [VBELN, POSNR], filter: 'ABGRU == ""'}
            cubes:
              revenue:
                from: orders
                characteristics: [CALMONTH]
                key-figures: [VALUE]
                rules: {CALMONTH: month(%s), VALUE: NETWR + MWSBP}
            multiproviders:
              whole: {of: {revenue: {TURNOVER: VALUE}}, characteristics: [CALMONTH], key-figures: [TURNOVER]}
            queries: {by_month: {from: whole, by: [CALMONTH], sum: [TURNOVER]}}
            chains: {night: {steps: {squeeze: {compress: revenue}}}}
            """;

    @Test
    void findsByNameTextTypeAndLastChange() {
        apply(MODEL.formatted("ERDAT"));
        assertThat(names("revenu")).startsWith("revenue");
        assertThat(names("rveenue")).startsWith("revenue");
        assertThat(names("custmer")).startsWith("0CUSTOMER_ATTR");
        assertThat(names("orders netwr")).startsWith("orders.NETWR");
        assertThat(run(0, "search delivery itesm --type datasource"))
                .contains("2LIS_12_VCITM")
                .doesNotContain("LIPS");
        assertThat(run(0, "search zzqqxx")).contains("Nothing matches.");
        api().test().advance(Duration.ofDays(30));
        apply(MODEL.formatted("VDATU"));
        assertThat(api().traces().search("", null, 3600L, 9)).map(Found::name).containsExactly("revenue");
    }

    @Test
    void lineageGoesDownToFieldsInBothDirections() {
        apply(MODEL.formatted("ERDAT"));
        assertThat(links(api().traces().lineage("whole.turnover", null).comesFrom()))
                .containsExactlyInAnyOrder(
                        "revenue.VALUE > whole.TURNOVER",
                        "orders.NETWR > revenue.VALUE",
                        "orders.MWSBP > revenue.VALUE",
                        "2LIS_11_VAITM.NETWR > orders.NETWR",
                        "2LIS_11_VAITM.MWSBP > orders.MWSBP",
                        "VBAP.NETWR > 2LIS_11_VAITM.NETWR",
                        "VBAP.MWSBP > 2LIS_11_VAITM.MWSBP");
        assertThat(links(api().traces().lineage("orders.MWSBP", null).usedBy()))
                .containsExactly(
                        "orders.MWSBP > revenue.VALUE", "revenue.VALUE > whole.TURNOVER", "whole.TURNOVER > by_month");
        assertThat(run(0, "search --lineage 2LIS_11_VAITM.ABGRU"))
                .containsPattern("orders +dso +filter ABGRU")
                .containsPattern("night +chain +step squeeze");
        assertThat(run(1, "search --lineage nowhere")).contains("deltawerk search TEXT");
    }

    private List<String> names(String text) {
        return api().traces().search(text, null, null, 5).stream()
                .map(Found::name)
                .toList();
    }

    private static List<String> links(List<Lineage.Link> links) {
        return links.stream()
                .map(link -> link.from().name() + " > " + link.to().name())
                .toList();
    }
}
