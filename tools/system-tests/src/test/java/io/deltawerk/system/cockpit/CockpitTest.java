package io.deltawerk.system.cockpit;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.deltawerk.system.TestLandscape;
import io.deltawerk.system.staging.OnStagingLandscape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The cockpit in a real browser. No test may leave an error in its console. */
class CockpitTest extends OnStagingLandscape {
    private static final String MARKUP = "<img src=x alt=x>";
    private static final String MODEL = """
            dso:
              items: {from: 2LIS_11_VAITM, key: [VBELN, POSNR], checks: [KWMENG < 100], errors: {hold: 9}}
            cubes:
              sales: {from: items, characteristics: [VKORG, MATNR], key-figures: [NETWR, KWMENG]}
            chains:
              nightly:
                description: "<img src=x alt=x>"
                steps:
                  mount: {command: 'test -f mounted || { echo "<img src=x alt=x>"; exit 1; }'}
                  load: {load: all}
            """;

    private static Chromium chromium;

    private final List<String> errors = new ArrayList<>();
    private Page page;

    @BeforeAll
    static void startBrowser() {
        chromium = new Chromium();
    }

    @AfterAll
    static void stopBrowser() {
        Optional.ofNullable(chromium).ifPresent(Chromium::close);
    }

    @BeforeEach
    void openWindow() {
        apply(MODEL);
        run(0, "load " + ITEMS);
        page = chromium.open(errors);
    }

    @AfterEach
    void closeWindow() {
        page.close();
        assertThat(errors).isEmpty();
    }

    @Test
    void anOrderIsPostedChangedFollowedToTheCubeAndDeleted() {
        visit("/playground");
        page.getByLabel("Net value, EUR of item 10").fill("1234.56");
        click("Post the order");
        see(".way .yellow").containsText("Extraction queue");
        click("Run the collective run");
        see(".way .yellow").containsText("waits in LUW collective-");
        click("Load the warehouse");
        see("[data-target=sales] tr:has-text('BIKE-01')").containsText("1,234.56");

        click("Direct");
        see(".tabs [aria-current=true]").hasText("Direct");
        page.getByLabel("Quantity of item 10").fill("3");
        click("Post the change");
        see(".timeline mark").hasText(new String[] {"-2", "3"});
        String order = page.url().replaceAll(".*order=", "");
        click("Delete the order");
        see("dialog").containsText("HELMET");
        assertThat(rows("items")).hasSize(2);
        click("Delete");
        see(".timeline h3").containsText(new String[] {"Created", "Changed", "Deleted"});

        visit("/");
        click("Load " + ITEMS);
        see("main").containsText("Nothing needs attention");
        assertThat(rows("sales")).isEmpty();
        visit("/trace");
        page.getByLabel("Document number").fill(order);
        page.keyboard().press("Enter");
        page.getByText("LUW direct-").first().click();
        see("main mark").hasText(new String[] {"-2", "3"});
    }

    @Test
    void aHeldRecordIsCorrectedAndLoaded() {
        postAndLoad(1, "10 AAA 1 5", "20 BBB 900 7");
        visit("/");
        page.getByText("Open the error stack").click();
        see("main mark").hasText("900");
        page.getByLabel("Right value").fill("9");
        click("Correct");
        see("main mark").hasText("9");
        click("Retry");
        see("main").containsText("Nothing is held");
        assertThat(rows("sales", "MATNR", "KWMENG")).containsExactly("AAA 1", "BBB 9");
    }

    @Test
    void aRedChainIsRepaired() {
        post(1, "10 AAA 1 5");
        visit("/chains");
        click("Start");
        see(".node.red").containsText("mount");
        see(".log").containsText(MARKUP);
        save(modelFolder.resolve("mounted"), "");
        click("Repair");
        see(".node.green").hasCount(2);
        assertThat(rows("sales", "NETWR")).containsExactly("5.00");
        assertThat(api().chains().run("nightly").startedBy()).isEqualTo("the cockpit");
    }

    @Test
    void aQueryIsDrilledIntoBookmarkedAndExported() throws IOException {
        postAndLoad(1, "10 A,B 1 5.10", "20 =CC 2 1000");
        visit("/analysis");
        page.locator(".choice", new Page.LocatorOptions().setHasText("Cube")).click();
        see("tfoot").containsText("1,005.10");
        see("dw-chart canvas").isVisible();
        page.locator("tbody a").click();
        see("tbody a, tbody td:first-child").containsText(new String[] {"=CC", "A,B"});
        page.reload();
        see(".chips").containsText("VKORG=1000");
        see("tbody td.number").hasText(new String[] {"1,000.00", "5.10"});
        try (ReadableWorkbook book = new ReadableWorkbook(
                page.waitForDownload(() -> click("Export to Excel")).path().toFile())) {
            assertThat(book.getFirstSheet().read())
                    .map(row -> row.getCellText(0) + " " + row.getCellText(2))
                    .containsExactly("MATNR NETWR", "=CC 1000.00", "A,B 5.10");
        }
    }

    @Test
    void deletingARequestShowsWhatGoesAndCanBeCalledOff() {
        postAndLoad(1, "10 AAA 1 5");
        visit("/requests/" + lastRequest("items"));
        click("Delete");
        see("dialog tbody tr").containsText(new String[] {"DSO items", "cube sales"});
        page.keyboard().press("Escape");
        see("dialog").hasCount(0);
        assertThat(rows("sales")).hasSize(1);
        see("main button[aria-busy]").hasCount(0);
        click("Delete");
        page.locator("dialog .danger").click();
        see(".toasts").containsText("2 requests deleted.");
        assertThat(rows("sales")).isEmpty();
    }

    @Test
    void everyPageFitsAPhoneAndShowsMarkupAsText() {
        String item = "{\"VBAK\": {\"VBELN\": \"%s\", \"WAERK\": \"EUR\"}, \"VBAP\": [{\"POSNR\": \"1\", \"MATNR\": "
                + "\"%s\", \"NETWR\": 1, \"KWMENG\": %d, \"VRKME\": \"EA\"}]}";
        api().source().post(APP, item.formatted("<img src>", MARKUP, 1) + item.formatted("2", MARKUP, 900));
        run(0, "reconcile");
        run(1, "chain run nightly --wait");
        String luw = api().traces()
                .trace(APP, "2")
                .dataSources()
                .get(0)
                .postings()
                .get(0)
                .luw();
        page.setViewportSize(375, 700);
        for (String address : List.of(
                "/",
                "/trace?document=<img src>",
                "/source/datasources/%s/luws/%s".formatted(ITEMS, luw),
                "/requests/" + lastRequest(ITEMS),
                "/errors",
                "/chains",
                "/chains/nightly",
                "/analysis/sales?by=MATNR",
                "/analysis/items",
                "/search?text=nightly",
                "/search/chain/nightly")) {
            visit(address);
            see("main").containsText(MARKUP);
            assertFits(address);
        }
        Map.of(
                        "/source?entries=shown",
                        ITEMS,
                        "/source/datasources/" + ITEMS,
                        luw,
                        "/playground",
                        "Create an order",
                        "/requests",
                        "green",
                        "/reconcile",
                        "incomplete",
                        "/analysis",
                        "Cubes",
                        "/load-tests",
                        "No results yet",
                        "/search/field/sales.NETWR",
                        "VBAP",
                        "/nowhere",
                        "no page")
                .forEach((address, text) -> {
                    visit(address);
                    see("main").containsText(text);
                    assertFits(address);
                });
    }

    @Test
    void aLastingLandscapeWantsItsTokenOrALinkThatWorksOnce() {
        TestLandscape lasting = TestLandscape.shared();
        String link = lasting.expect(0, "cockpit").strip();
        assertThat(link).doesNotContain(lasting.api().token());
        page.navigate(link);
        see("h1").hasText("Data flow");
        assertThat(page.url()).doesNotContain("ticket");
        page.keyboard().press("/");
        page.keyboard().type("sales_daliy\n");
        see("tbody tr:first-child").containsText("sales_daily");
        page.getByLabel("Switch between light and dark").click();
        see("html").hasAttribute("data-theme", "dark");
        page.getByLabel("Sign out").click();
        see("h1").hasText("Sign in");
        page.navigate("about:blank");
        page.navigate(link);
        see("[role=alert]").containsText("A link works once");
        for (String path :
                List.of("/api/v1/warehouse/overview", "/actuator/prometheus", "/cockpit/..;/api/v1/warehouse/chains")) {
            assertThat(page.request().get(lasting.api().url() + path).status())
                    .as(path)
                    .isEqualTo(401);
        }
        page.getByLabel("Token").fill(lasting.api().token());
        click("Sign in");
        see("h1").hasText("Data flow");
    }

    private void assertFits(String address) {
        assertThat(page.locator("main img").count()).as(address).isZero();
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .as(address)
                .isEqualTo(true);
    }

    private void visit(String address) {
        // Afresh, so that nothing of the page before can pass for this one.
        page.navigate("about:blank");
        page.navigate(api().url() + "/cockpit/#" + address);
    }

    private void click(String button) {
        page.getByRole(
                        AriaRole.BUTTON,
                        new Page.GetByRoleOptions().setName(button).setExact(true))
                .click();
    }

    private LocatorAssertions see(String selector) {
        return PlaywrightAssertions.assertThat(page.locator(selector));
    }
}
