package io.deltawerk.loader.trace;

import com.google.common.base.Strings;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.queue.Queued;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.trace.DocumentTrace;
import io.deltawerk.client.trace.DocumentTrace.Step;
import io.deltawerk.client.trace.DocumentTrace.Stop;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.install.TargetTables;
import io.deltawerk.loader.load.Passages;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.psa.OriginState;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.web.Records;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.delta.Lanes;
import io.swagger.v3.oas.annotations.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Follows a document from the queues through the PSA to the targets. */
@RestController
final class TraceController {
    private static final int MOST_POSTINGS = 100;

    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;
    private final Upstream upstream;
    private final TargetTables tables;
    private final Passages passages;

    TraceController(
            WarehouseDatabase database,
            Catalog catalog,
            Model model,
            Upstream upstream,
            TargetTables tables,
            Passages passages) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
        this.upstream = upstream;
        this.tables = tables;
        this.passages = passages;
    }

    @Operation(
            summary =
                    "Follow a document: its postings and images, their LUWs and requests, and its rows in each target")
    @GetMapping("/api/v1/warehouse/traces/{application}")
    DocumentTrace trace(@PathVariable String application, @RequestParam String document) {
        Application app = catalog.application(application);
        List<DocumentTrace.Through> all = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Map<String, List<DataSource>> byNumber = spellings(app, document);
        String stored = byNumber.keySet().iterator().next();
        for (Map.Entry<String, List<DataSource>> spelled : byNumber.entrySet()) {
            // The queues come first, so that a posting which moves on meanwhile is met in the PSA.
            Queued queued = upstream.queue().postings(app.id(), spelled.getKey());
            notes.addAll(queued.notes());
            for (DataSource dataSource : spelled.getValue()) {
                DocumentTrace.Through through = through(dataSource, spelled.getKey(), queued, notes);
                if (!through.postings().isEmpty()
                        || through.targets().stream()
                                .anyMatch(each -> !each.rows().isEmpty())
                        || (through.inSource() > 0 && !through.targets().isEmpty())) {
                    all.add(through);
                    stored = spelled.getKey();
                }
            }
        }
        all.sort(Comparator.comparing(through -> through.targets().isEmpty()));
        return new DocumentTrace(
                app.id(), stored, all, notes.stream().distinct().toList());
    }

    /** The kinds of documents of one application may fill their numbers to different lengths. */
    private static Map<String, List<DataSource>> spellings(Application application, String document) {
        if (document.isBlank()) {
            throw Refusal.badInput("Cannot follow a document without its number. Give one.");
        }
        Map<String, List<DataSource>> byNumber = new LinkedHashMap<>();
        Refusal unfit =
                Refusal.badInput("Cannot follow a document of %s: it has no DataSource.".formatted(application.id()));
        for (DataSource dataSource : application.dataSources()) {
            try {
                byNumber.computeIfAbsent(
                                dataSource.table().header().structure().field(0).fitText(document),
                                number -> new ArrayList<>())
                        .add(dataSource);
            } catch (Refusal e) {
                unfit = e;
            }
        }
        if (byNumber.isEmpty()) {
            throw unfit;
        }
        return byNumber;
    }

    private DocumentTrace.Through through(DataSource shipped, String document, Queued queued, List<String> notes) {
        String name = shipped.name();
        List<Flow> flows = model.flowsOf(Origin.own(name));
        Map<Long, Queued.Entry> waiting = new TreeMap<>();
        queued.entries().stream()
                .filter(entry -> entry.posting().dataSource().equals(name))
                .forEach(entry -> waiting.put(entry.posting().number(), entry));
        List<Step> steps = new ArrayList<>();
        List<DocumentTrace.Holding> holdings = new ArrayList<>();
        if (!flows.isEmpty()) {
            Extractor extractor = model.design().extractor(name);
            LuwCodec codec = tables.psaOf(extractor);
            int lane = Lanes.of(document, queued.lanes());
            database.inSnapshot(tx -> {
                Whereabouts whereabouts = new Whereabouts(
                        tx,
                        flows,
                        document,
                        flow -> flow.upstream() == null ? codec : tables.changeLogOf(flow.upstream()));
                List<Whereabouts.Loaded> loaded = whereabouts.inPsa(lane, codec, MOST_POSTINGS);
                if (loaded.size() == MOST_POSTINGS) {
                    notes.add("Only the newest %d postings of %s are shown, and counted in a cube that reads them."
                            .formatted(MOST_POSTINGS, name));
                }
                loaded.forEach(each -> steps.add(new Step(
                        Records.of(extractor.dataSource(), each.delta()),
                        each.kind(),
                        null,
                        null,
                        whereabouts.stops(each))));
                loaded.stream()
                        .filter(each -> each.kind().isDelta())
                        .forEach(each -> waiting.remove(each.delta().number()));
                // An init has passed over these.
                Numbers taken = OriginState.taken(tx, Origin.own(name));
                waiting.values().stream()
                        .filter(entry -> !taken.contains(lane, entry.posting().number()))
                        .forEach(entry -> steps.add(waitingStep(entry, whereabouts.ahead())));
                return holdings.addAll(new Holdings(tx, passages, document)
                        .of(flows, flow -> whereabouts.arrived(flow, loaded), flow -> whereabouts.doubt(flow, loaded)));
            });
            nameLuws(name, lane, steps);
        } else {
            waiting.values().forEach(entry -> steps.add(waitingStep(entry, List.of())));
        }
        long inSource = flows.isEmpty() && steps.isEmpty()
                ? 0
                : upstream.source()
                        .rows(
                                name,
                                List.of(Selection.anyOf(shipped.key().get(0), List.of(document))),
                                null,
                                new Rows());
        return new DocumentTrace.Through(name, inSource, steps, holdings);
    }

    private static Step waitingStep(Queued.Entry entry, List<Stop> ahead) {
        return new Step(entry.posting(), RequestKind.DELTA, entry.luw(), entry.station(), ahead);
    }

    private void nameLuws(String dataSource, int lane, List<Step> steps) {
        Predicate<Step> isNameless = step -> step.kind().isDelta() && step.waitsIn() == null;
        List<Long> numbers = steps.stream()
                .filter(isNameless)
                .map(step -> step.posting().number())
                .toList();
        if (!numbers.isEmpty()) {
            List<String> luws = upstream.queue().luwsOf(dataSource, lane, numbers);
            steps.replaceAll(step -> !isNameless.test(step)
                    ? step
                    : new Step(
                            step.posting(),
                            RequestKind.DELTA,
                            Strings.emptyToNull(
                                    luws.get(numbers.indexOf(step.posting().number()))),
                            null,
                            step.stops()));
        }
    }
}
