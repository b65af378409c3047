package io.deltawerk.loader.dtp;

import io.deltawerk.client.warehouse.Correction;
import io.deltawerk.client.warehouse.HeldPosting;
import io.deltawerk.client.warehouse.LoadResult;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.errorstack.Corrections;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.errorstack.Held;
import io.deltawerk.loader.install.TargetTables;
import io.deltawerk.loader.load.Loader;
import io.deltawerk.loader.load.Onward;
import io.deltawerk.loader.load.Replication;
import io.deltawerk.loader.model.DeltaProcess;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Inflow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.platform.web.Records;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.field.Structure;
import io.swagger.v3.oas.annotations.Operation;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/warehouse/errors")
final class ErrorController {
    private static final int MAX_LISTED = 50_000;

    private interface Change {
        void make(Transaction tx, Flow flow, ErrorStack stack, Held held);
    }

    private final WarehouseDatabase database;
    private final Model model;
    private final Replication replication;
    private final TargetTables tables;
    private final Onward onward;
    private final Retry retry;

    ErrorController(
            WarehouseDatabase database,
            Model model,
            Replication replication,
            TargetTables tables,
            Onward onward,
            Retry retry) {
        this.database = database;
        this.model = model;
        this.replication = replication;
        this.tables = tables;
        this.onward = onward;
        this.retry = retry;
    }

    @Operation(summary = "List the oldest postings in the error stack of a DTP, or of all")
    @GetMapping
    List<HeldPosting> list(
            @RequestParam(required = false) @Nullable String dtp,
            @RequestParam(defaultValue = "100") int limit,
            @RequestParam(defaultValue = "0") long after) {
        int most = Paging.limit(limit, MAX_LISTED, "postings");
        return model.flows().stream()
                .filter(holding(dtp))
                .flatMap(flow -> describe(flow, stack -> stack.after(after, most)).stream())
                .sorted(Comparator.comparing(HeldPosting::id))
                .limit(most)
                .toList();
    }

    @Operation(summary = "Show a held posting")
    @GetMapping("/{id}")
    HeldPosting show(@PathVariable long id) {
        return describe(flowOf(id), stack -> List.of(stack.get(id))).get(0);
    }

    @Operation(summary = "Correct values of a held posting, also for the later images that have them")
    @PostMapping("/{id}/corrections")
    HeldPosting correct(@PathVariable long id, @RequestBody Correction correction) {
        return change(id, (tx, flow, stack, held) -> Correcting.correct(tx, flow, stack, held, correction));
    }

    @Operation(summary = "Give a held posting up")
    @DeleteMapping("/{id}")
    HeldPosting discard(@PathVariable long id) {
        return change(id, (tx, flow, stack, held) -> {
            if (flow.target().adds() && flow.route().input().process() == DeltaProcess.BEFORE_AFTER) {
                throw Refusal.conflict(
                        ("Cannot discard posting %d: its row's next before image would take back from %s what "
                                        + "never came. Correct it, or change the document in the source and load. Then run:"
                                        + " deltawerk errors retry")
                                .formatted(id, flow.target().name()));
            }
            stack.discard(id);
        });
    }

    @Operation(summary = "Load the held postings of a DTP, or of all, that now pass, in their order")
    @PostMapping("/retries")
    List<Request> retry(@RequestParam(required = false) @Nullable String dtp) {
        Predicate<Flow> wanted = holding(dtp).and(flow -> database.inTransaction(tx -> ErrorStack.size(tx, flow)) > 0);
        return model.originsOf(wanted).stream()
                .flatMap(origin ->
                        Loader.requireGreen(replication.holding(origin, inflow -> retry(inflow, wanted)), origin)
                                .requests()
                                .stream())
                .toList();
    }

    private LoadResult retry(Inflow inflow, Predicate<Flow> wanted) {
        LoadResult result = new LoadResult(inflow.origin().dataSource(), List.of(), List.of());
        for (Flow flow : model.flowsOf(inflow.origin())) {
            if (wanted.test(flow)) {
                // Under new rules it takes all rows anew, the held ones among them.
                result = result.then(
                        database.inTransaction(tx -> Applied.of(tx, flow.name()))
                                        .stale()
                                ? onward.run(inflow, flow::equals)
                                : new LoadResult(
                                                result.dataSource(),
                                                retry.run(inflow, flow).stream().toList(),
                                                List.of())
                                        .then(onward.behind(inflow, flow)));
            }
        }
        return result;
    }

    private HeldPosting change(long id, Change change) {
        database.holding(flowOf(id).origin().dataSource(), () -> {
            Flow flow = flowOf(id);
            LuwCodec codec = codecOf(flow);
            return database.inTransaction(tx -> {
                ErrorStack stack = new ErrorStack(tx, flow, codec);
                change.make(tx, flow, stack, stack.get(id));
                return id;
            });
        });
        return show(id);
    }

    private Predicate<Flow> holding(@Nullable String dtp) {
        String name = dtp == null ? null : model.design().route(dtp).name();
        return flow -> flow.route().holding() != null
                && (name == null || flow.route().name().equals(name));
    }

    private Flow flowOf(long id) {
        return database.inTransaction(tx -> ErrorStack.flowOf(tx, id))
                .flatMap(model::flow)
                .orElseThrow(() -> ErrorStack.notFound(id));
    }

    private LuwCodec codecOf(Flow flow) {
        return flow.upstream() == null
                ? tables.psaOf(model.design().extractor(flow.origin().dataSource()))
                : tables.changeLogOf(flow.upstream());
    }

    private List<HeldPosting> describe(Flow flow, Function<ErrorStack, List<Held>> postings) {
        LuwCodec codec = codecOf(flow);
        Structure structure = flow.route().input().structure();
        return database.inSnapshot(tx -> {
            Corrections corrections = Corrections.of(tx, flow);
            return postings.apply(new ErrorStack(tx, flow, codec)).stream()
                    .map(held -> new HeldPosting(
                            held.id(),
                            flow.route().name(),
                            flow.origin().source(),
                            held.request(),
                            held.posting().document(),
                            held.discarded(),
                            held.cause(),
                            flow.route().input().key(),
                            Records.numbersOf(structure),
                            corrections.apply(held.posting()).images().stream()
                                    .map(image -> Records.of(structure, image))
                                    .toList()))
                    .toList();
        });
    }
}
