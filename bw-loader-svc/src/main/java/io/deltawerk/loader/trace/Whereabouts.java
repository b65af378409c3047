package io.deltawerk.loader.trace;
import io.deltawerk.loader.request.Applied;
import java.util.Comparator;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.EncodedDelta;
import io.deltawerk.loader.errorstack.ErrorStack;
import io.deltawerk.loader.model.Flow;
import java.util.function.Function;
import io.deltawerk.schemas.avro.Heading;
import java.util.IdentityHashMap;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.loader.model.Input;
import java.util.LinkedHashMap;
import java.util.List;
import com.google.common.collect.Lists;
import io.deltawerk.loader.request.LoggedRequest;
import io.deltawerk.schemas.avro.LuwCodec;
import java.util.Map;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.request.PackageTable;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.client.warehouse.Request;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.loader.request.RequestLog;
import io.deltawerk.schemas.field.RowKey;
import java.util.stream.Stream;
import io.deltawerk.platform.sql.Transaction;
import static java.util.Objects.requireNonNull;

import io.deltawerk.client.trace.DocumentTrace.Arrival;
import io.deltawerk.client.trace.DocumentTrace.Stop;
/** Which requests hold the postings of one document, from one origin. */
final class Whereabouts {
    /** A posting in the PSA, or the rows that a snapshot has stated. */
    record Loaded(long request, RequestKind kind, boolean statesEverything, Delta delta) {
        Numbers numbers() {
            return kind.isDelta() ? Numbers.ofPosting(delta.lane(), delta.number()) : Numbers.ofRequest(request);
        }
    }

    private final Transaction tx;
    private final List<Flow> flows;
    private final Origin origin;
    private final String document;
    private final Map<Flow, Numbers> applied = new IdentityHashMap<>();
    private final Map<Flow, List<Delta>> held = new IdentityHashMap<>();

    Whereabouts(Transaction tx, List<Flow> flows, String document, Function<Flow, LuwCodec> inputCodecs) {
        this.tx = tx;
        this.flows = flows;
        this.document = document;
        origin = flows.get(0).origin();
        for (Flow flow : flows) {
            applied.put(flow, Applied.of(tx, flow.name()).numbers());
            held.put(flow, flow.route().holding() == null ? List.of() : new ErrorStack(tx, flow, inputCodecs.apply(flow)).ofDocument(document));
        }
    }

    /** The newest, oldest first. A posting that was repeated counts with its first request. */
    List<Loaded> inPsa(int lane, LuwCodec codec, int most) {
        Map<Numbers, Loaded> found = new LinkedHashMap<>();
        PackageTable.search(tx, origin.name(), lane, document, (id, record) -> {
            LoggedRequest request = RequestLog.get(tx, id);
            for (EncodedDelta encoded : Lists.reverse(codec.split(record))) {
                if (found.size() < most && Heading.of(encoded).document().equals(document)) {
                    Loaded loaded = new Loaded(id, request.request().kind(), request.terms().replaces() != null, codec.decode(encoded));
                    found.put(loaded.numbers(), loaded);
                }
            }
            return found.size() < most;
        });
        return Lists.reverse(List.copyOf(found.values())).stream()
                .sorted(Comparator.comparing((Loaded each) -> each.delta().number()).thenComparing(each -> !each.kind().isDelta())).toList();
    }

    List<Stop> stops(Loaded loaded) {
        return Stream.concat(Stream.of(new Stop(origin.dataSource(), Request.Layer.PSA, Arrival.LOADED, loaded.request())),
                flows.stream().map(flow -> {
                    Arrival arrival = arrival(flow, loaded);
                    return new Stop(flow.name(), flow.target().layer(), arrival, arrival == Arrival.WAITING ? null
                            : RequestLog.firstHolding(tx, flow.name(), loaded.request(), loaded.numbers()).orElse(null));
                })).toList();
    }

    /** The stops of a posting that the PSA does not have yet. */
    List<Stop> ahead() {
        return Stream.concat(Stream.of(new Stop(origin.dataSource(), Request.Layer.PSA, Arrival.WAITING, null)),
                flows.stream().map(flow -> new Stop(flow.name(), flow.target().layer(), Arrival.WAITING, null))).toList();
    }

    /** The document's rows, as far as a flow that reads the PSA has taken its postings. */
    List<Image> arrived(Flow flow, List<Loaded> loaded) {
        Input input = flow.route().input();
        int[] key = input.structure().positions(input.key());
        Map<RowKey, Image> rows = new LinkedHashMap<>();
        for (Loaded each : loaded) {
            if (arrival(flow, each) != Arrival.LOADED) {
                continue;
            }
            if (each.statesEverything()) {
                rows.clear();
            }
            for (Image image : each.delta().images()) {
                rows.compute(RowKey.of(image.row(), key), (unused, earlier) -> image.mode().cancels() ? null
                        : image.mode() == RecordMode.AFTER ? new Image(RecordMode.NEW, image.row()) : image);
            }
        }
        return List.copyOf(rows.values());
    }

    private Arrival arrival(Flow flow, Loaded loaded) {
        if (!loaded.numbers().minus(requireNonNull(applied.get(flow))).isEmpty()
                || (flow.upstream() != null && arrival(flow.upstream(), loaded) != Arrival.LOADED)) {
            return Arrival.WAITING;
        }
        return requireNonNull(held.get(flow)).stream().anyMatch(posting -> posting.number() == loaded.delta().number()) ? Arrival.HELD : Arrival.LOADED;
    }
}
