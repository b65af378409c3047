package io.deltawerk.loader.dtp;

import io.deltawerk.client.warehouse.Dtp;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.client.warehouse.Simulation;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.load.Loader;
import io.deltawerk.loader.load.Onward;
import io.deltawerk.loader.load.Replication;
import io.deltawerk.loader.load.Transfer;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Inflow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.model.Route;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.sources.FileOrders;
import io.deltawerk.platform.web.Uploads;
import io.deltawerk.schemas.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse")
public final class DtpController {
    private final WarehouseDatabase database;
    private final Model model;
    private final Replication replication;
    private final Onward onward;
    private final Transfer transfer;
    private final Simulator simulator;

    DtpController(
            WarehouseDatabase database,
            Model model,
            Replication replication,
            Onward onward,
            Transfer transfer,
            Simulator simulator) {
        this.database = database;
        this.model = model;
        this.replication = replication;
        this.onward = onward;
        this.transfer = transfer;
        this.simulator = simulator;
    }

    @Operation(summary = "List the DTPs, each once for every source whose rows it has seen")
    @GetMapping("/dtps")
    List<Dtp> list() {
        Design design = model.design();
        List<Flow> flows = model.flows();
        return database.inSnapshot(tx -> design.routes().stream()
                .flatMap(route -> {
                    List<Dtp> running = flows.stream()
                            .filter(flow -> flow.route().name().equals(route.name()))
                            .map(flow -> describe(
                                    route, flow.origin(), Onward.isBehind(tx, flow), ErrorStack.size(tx, flow)))
                            .toList();
                    return running.isEmpty() ? Stream.of(describe(route, null, false, 0)) : running.stream();
                })
                .toList());
    }

    @Operation(summary = "Run a DTP and those behind it. Without data, it counts what its input has as taken")
    @PostMapping("/dtps/{name}/runs")
    public List<Request> run(@PathVariable String name, @RequestParam(defaultValue = "false") boolean withoutData) {
        String dtp = model.design().route(name).name();
        return run(flow -> flow.route().name().equals(dtp), withoutData);
    }

    @Operation(summary = "Activate what waits for a DSO, and load what stands on it")
    @PostMapping("/targets/{name}/activations")
    public List<Request> activate(@PathVariable String name) {
        Target dso = model.design().target(name);
        if (!dso.isStandardDso()) {
            throw Refusal.conflict("Cannot activate %s: it is no standard DSO. Run: deltawerk %s"
                    .formatted(dso.name(), dso.kind() == Target.Kind.MASTER_DATA ? "changerun" : "dtp run DTP"));
        }
        return run(flow -> flow.target().name().equals(dso.name()), false);
    }

    @Operation(
            summary = "Show some records of a DTP's input, or of a multipart file, after each step. Nothing is written")
    @PostMapping("/dtps/{name}/simulations/{records}")
    Simulation simulate(@PathVariable String name, @PathVariable int records, HttpServletRequest request)
            throws IOException, ServletException {
        return Uploads.areIn(request)
                ? FileOrders.withFile(request, (file, how) -> simulator.simulate(name, records, file, how))
                : simulator.simulate(name, records, null, FileOrders.from(request));
    }

    private List<Request> run(Predicate<Flow> asked, boolean withoutData) {
        return model.originsOf(asked).stream()
                .flatMap(origin -> Loader.requireGreen(
                        replication.holding(
                                origin, inflow -> withoutData ? skip(inflow, asked) : onward.run(inflow, asked)),
                        origin)
                        .requests()
                        .stream())
                .toList();
    }

    private LoadResult skip(Inflow inflow, Predicate<Flow> asked) {
        LoadResult result = new LoadResult(inflow.origin().dataSource(), List.of(), List.of());
        for (Flow flow : model.flowsOf(inflow.origin())) {
            if (asked.test(flow) && database.inTransaction(tx -> Onward.isBehind(tx, flow))) {
                result = result.then(
                                new LoadResult(result.dataSource(), List.of(transfer.skip(inflow, flow)), List.of()))
                        .then(onward.behind(inflow, flow));
            }
        }
        return result;
    }

    private static Dtp describe(Route route, @Nullable Origin origin, boolean behind, long held) {
        return new Dtp(
                route.name(),
                route.input().name(),
                route.target().name(),
                origin == null ? "" : origin.dataSource(),
                origin == null ? null : origin.source(),
                route.target().kind() == Target.Kind.DIRECT_ACCESS ? "direct" : route.full() ? "full" : "delta",
                route.manual(),
                behind,
                held);
    }
}
