package io.deltawerk.comparison.ours;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import io.deltawerk.bench.driver.WrongResult;
import io.deltawerk.bench.flow.Flow;
import io.deltawerk.bench.flow.PostingFile;
import io.deltawerk.bench.flow.Timed;
import io.deltawerk.bench.workload.Workload;
import io.deltawerk.bench.workload.WorkloadOptions;
import io.deltawerk.client.Addresses;
import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.trace.DocumentTrace;
import io.deltawerk.schemas.delta.Luws;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** How long each page of the cockpit takes in Chromium, and a trace, in a large warehouse with a backlog. */
public final class Cockpit {
    private static final int RUNS = 7;
    private static final long CHANGES_PER_DELTA = 1_000_000;
    private static final long BACKLOG_CHANGES = 200_000;
    private static final int REQUESTS_PER_LOAD = 3;
    private static final String APP = WorkloadOptions.NARROW;
    private static final String ITEMS = "ZBENCH_ITM";

    /** From the change of the address to the first frame after nothing is busy any more. */
    private static final String TIME_PAGE = """
            async (address) => {
              const frame = () => new Promise(requestAnimationFrame);
              location.hash = "/nowhere";
              while (!document.querySelector("main .empty")?.textContent.includes("no page")) await frame();
              const start = performance.now();
              location.hash = address;
              do await frame();
              while (document.title.startsWith("No such") || document.querySelector("[aria-busy=true]"));
              await frame();
              const failure = document.querySelector("main > [role=alert]");
              if (failure) throw new Error(failure.textContent);
              return performance.now() - start;
            }
            """;

    private final Deltawerk api;
    private final Consumer<String> lines;

    public Cockpit(Deltawerk api, Consumer<String> lines) {
        this.api = api;
        this.lines = lines;
    }

    /** Large loads bring the rows, and then small ones the requests. A backlog stays in both queues. */
    public void fill(long rows, long requests) {
        Workload workload = new Workload(WorkloadOptions.DEFAULT);
        Flow flow = Flow.install(api, workload, UpdateMode.QUEUED);
        flow.init();
        while (workload.totals().overall().items() < rows) {
            post(flow, Math.min(rows, CHANGES_PER_DELTA));
            flow.collect();
            flow.load();
        }
        api.queue().switchMode(APP, UpdateMode.DIRECT);
        for (long made = 0; made < requests; made += REQUESTS_PER_LOAD) {
            api.source()
                    .post(
                            APP,
                            Stream.generate(() -> workload.next().json())
                                    .limit(8)
                                    .collect(joining("\n")));
            flow.load();
        }
        flow.checkTotals();
        lines.accept("%,d rows in the DSO".formatted(workload.totals().overall().items()));
        api.queue().switchMode(APP, UpdateMode.QUEUED);
        post(flow, BACKLOG_CHANGES);
        flow.collect();
        post(flow, BACKLOG_CHANGES);
        api.chains().start("sales_daily", false, "the benchmark");
    }

    public void measure(Path chromium) {
        lines.accept("  First  Median    Worst, ms");
        List<String> documents = LongStream.range(0, RUNS * 2L)
                .mapToObj(i ->
                        api.queue().luw(ITEMS, Luws.collective(1 + i), 0).get(0).document())
                .toList();
        time("trace, by the API", run -> {
            Timed<DocumentTrace> trace = Timed.of(() -> api.traces().trace(APP, documents.get(run)));
            if (trace.result().dataSources().isEmpty()) {
                throw new WrongResult("The trace of %s is empty.".formatted(documents.get(run)));
            }
            return trace.took().toNanos() / 1e6;
        });
        long firstDelta = requireNonNull(api.traces()
                .trace(APP, documents.get(0))
                .dataSources()
                .get(0)
                .postings()
                .get(0)
                .stops()
                .get(0)
                .request());
        try (Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
            Page page = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions().setExecutablePath(chromium))
                    .newPage();
            page.navigate(api.url() + Addresses.COCKPIT_PATH + "#ticket="
                    + api.warehouse().cockpitTicket().ticket());
            page.waitForSelector("dw-chart canvas");
            time(
                    "/trace",
                    run -> millisOf(
                            page, "/trace?application=%s&document=%s".formatted(APP, documents.get(RUNS + run))));
            String dataSource = "/source/datasources/" + ITEMS;
            for (String address : List.of(
                    "/?application=" + APP,
                    "/source/" + APP,
                    "/source/%s?entries=shown".formatted(APP),
                    dataSource,
                    dataSource + "?luws=direct",
                    dataSource + "/luws/collective-2",
                    dataSource + "/luws/direct-0-" + lastDirect(),
                    "/playground",
                    "/requests",
                    "/requests?name=zbench_cube&before=100",
                    "/requests?red=true",
                    "/requests/" + firstDelta,
                    "/errors",
                    "/reconcile",
                    "/chains",
                    "/chains/sales_daily",
                    "/load-tests",
                    "/search?text=net+valeu",
                    "/search/field/zbench_items.NETWR",
                    "/analysis",
                    "/analysis/zbench_items",
                    "/analysis/zbench_cube")) {
                time(address, run -> millisOf(page, address));
            }
        }
    }

    /** The small loads came last, and in direct mode. */
    private long lastDirect() {
        return api.queue().subscriptions().stream()
                .filter(each -> each.dataSource().equals(ITEMS))
                .map(each -> requireNonNull(each.cut()).number(0))
                .findFirst()
                .orElseThrow();
    }

    private static void post(Flow flow, long changes) {
        try (PostingFile file = PostingFile.of(flow.workload().itemChanges(changes))) {
            flow.postFile(file);
        }
    }

    private static double millisOf(Page page, String address) {
        return ((Number) requireNonNull(page.evaluate(TIME_PAGE, address))).doubleValue();
    }

    private void time(String name, IntToDoubleFunction millis) {
        double[] all = IntStream.range(0, RUNS).mapToDouble(millis).toArray();
        double[] later = Arrays.stream(all).skip(1).sorted().toArray();
        lines.accept(String.format(
                Locale.ROOT, "%7.0f %7.0f %8.0f  %s", all[0], later[later.length / 2], later[later.length - 1], name));
    }
}
