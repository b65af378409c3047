package io.deltawerk.loader.trace;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.trace.DocumentTrace.Arrival;
import io.deltawerk.client.trace.DocumentTrace.Stop;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.errorstack.Held;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Input;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.avro.Heading;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.RowKey;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which requests hold the postings of one document, from one origin. */
final class Whereabouts {
    /** A posting in the PSA, or the rows that a snapshot has stated. */
    record Loaded(long request, RequestKind kind, Delta delta) {
        Numbers numbers() {
            return kind.isDelta() ? Numbers.ofPosting(delta.lane(), delta.number()) : Numbers.ofRequest(request);
        }
    }

    private final Transaction tx;
    private final List<Flow> flows;
    private final Origin origin;
    private final String document;
    private final List<LoggedRequest> snapshots;
    private final Map<String, Numbers> applied = new HashMap<>();
    private final Map<String, List<Held>> held = new HashMap<>();

    Whereabouts(Transaction tx, List<Flow> flows, String document, Function<Flow, LuwCodec> inputCodecs) {
        this.tx = tx;
        this.flows = flows;
        this.document = document;
        origin = flows.get(0).origin();
        snapshots = RequestLog.snapshots(tx, origin.name());
        for (Flow flow : flows) {
            applied.put(flow.name(), Applied.of(tx, flow.name()).numbers());
            held.put(
                    flow.name(),
                    flow.route().holding() == null
                            ? List.of()
                            : new ErrorStack(tx, flow, inputCodecs.apply(flow)).ofDocument(document));
        }
    }

    /** The newest, oldest first. A posting that was repeated counts with its first request. */
    List<Loaded> inPsa(int lane, LuwCodec codec, int most) {
        Map<Numbers, Loaded> found = new LinkedHashMap<>();
        PackageTable.search(tx, origin.name(), lane, document, (id, record) -> {
            LoggedRequest request = RequestLog.get(tx, id);
            for (EncodedDelta encoded : Lists.reverse(codec.split(record))) {
                if (found.size() < most && Heading.of(encoded).document().equals(document)) {
                    Loaded loaded = new Loaded(id, request.request().kind(), codec.decode(encoded));
                    found.put(loaded.numbers(), loaded);
                }
            }
            return found.size() < most;
        });
        return Lists.reverse(List.copyOf(found.values())).stream()
                .sorted(Comparator.comparing((Loaded each) -> each.delta().number())
                        .thenComparing(each -> !each.kind().isDelta()))
                .toList();
    }

    List<Stop> stops(Loaded loaded) {
        return Stream.concat(
                        Stream.of(new Stop(origin.dataSource(), Request.Layer.PSA, Arrival.LOADED, loaded.request())),
                        flows.stream().map(flow -> {
                            Arrival arrival = arrival(flow, loaded);
                            return new Stop(
                                    flow.name(),
                                    flow.target().layer(),
                                    arrival,
                                    arrival == Arrival.WAITING
                                            ? null
                                            : RequestLog.firstHolding(
                                                            tx, flow.name(), loaded.request(), loaded.numbers())
                                                    .orElse(null));
                        }))
                .toList();
    }

    /** The stops of a posting that the PSA does not have yet. */
    List<Stop> ahead() {
        return Stream.concat(
                        Stream.of(new Stop(origin.dataSource(), Request.Layer.PSA, Arrival.WAITING, null)),
                        flows.stream()
                                .map(flow -> new Stop(flow.name(), flow.target().layer(), Arrival.WAITING, null)))
                .toList();
    }

    /** The document's rows, as far as a flow that reads the PSA has taken its postings. */
    List<Image> arrived(Flow flow, List<Loaded> loaded) {
        Input input = flow.route().input();
        int[] key = input.structure().positions(input.key());
        Map<RowKey, Image> rows = new LinkedHashMap<>();
        Deque<LoggedRequest> replacing = snapshots.stream()
                .filter(each ->
                        each.terms().replaces() != null && !each.isOwedTo(requireNonNull(applied.get(flow.name()))))
                .collect(Collectors.toCollection(ArrayDeque::new));
        // A snapshot that lacks a row takes it away.
        LongConsumer replaceUpTo = request -> {
            while (!replacing.isEmpty() && replacing.peek().id() <= request) {
                Selection region = Selection.parse(
                        Selection.widened(
                                requireNonNull(replacing.remove().terms().replaces()),
                                input.structure().names()),
                        input.structure());
                rows.values().removeIf(image -> region.matches(image.row()));
            }
        };
        for (Loaded each : loaded.stream()
                .filter(one -> arrival(flow, one) == Arrival.LOADED)
                .sorted(Comparator.comparing(Loaded::request))
                .toList()) {
            replaceUpTo.accept(each.request());
            for (Image image : each.delta().images()) {
                rows.compute(
                        RowKey.of(image.row(), key),
                        (unused, earlier) -> image.mode().cancels()
                                ? null
                                : image.mode() == RecordMode.AFTER ? new Image(RecordMode.NEW, image.row()) : image);
            }
        }
        replaceUpTo.accept(Long.MAX_VALUE);
        return List.copyOf(rows.values());
    }

    /** Why what a flow's rules make of the document may not be what its target holds. */
    Optional<String> doubt(Flow flow, List<Loaded> loaded) {
        Flow upstream = flow.upstream();
        if (upstream == null) {
            boolean isWhole = requireNonNull(applied.get(flow.name())).isEmpty()
                    || snapshots.stream()
                            .anyMatch(each -> each.request().kind().isInit()
                                    || each.terms().statesEverything());
            return Optional.of("The PSA was cleaned up, so rows of earlier postings may be missing here.")
                    .filter(note -> !isWhole);
        }
        if (loaded.stream()
                .anyMatch(each -> arrival(upstream, each) == Arrival.LOADED && arrival(flow, each) != Arrival.LOADED)) {
            return Optional.of("This is what it is going to hold: it has not taken every posting from %s."
                    .formatted(upstream.target().name()));
        }
        return upstream.route().keepsDocuments() ? Optional.empty() : doubt(upstream, loaded);
    }

    private Arrival arrival(Flow flow, Loaded loaded) {
        if (!loaded.numbers().minus(requireNonNull(applied.get(flow.name()))).isEmpty()
                || (flow.upstream() != null && arrival(flow.upstream(), loaded) != Arrival.LOADED)) {
            return Arrival.WAITING;
        }
        return requireNonNull(held.get(flow.name())).stream()
                .filter(each -> each.posting().number() == loaded.delta().number()
                        && each.posting().time().equals(loaded.delta().time()))
                .map(each -> each.discarded() ? Arrival.DISCARDED : Arrival.HELD)
                .findFirst()
                .orElse(Arrival.LOADED);
    }
}
