package io.deltawerk.system.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.deltawerk.client.Deltawerk;
import io.deltawerk.client.Station;
import io.deltawerk.client.http.Query;
import io.deltawerk.client.http.Rows;
import io.deltawerk.client.queue.ModeSwitch;
import io.deltawerk.client.queue.QueueRequest;
import io.deltawerk.client.queue.RequestKind;
import io.deltawerk.client.queue.RequestOrder;
import io.deltawerk.client.source.Counts;
import io.deltawerk.client.source.PostingResult;
import io.deltawerk.client.source.UpdateMode;
import io.deltawerk.client.warehouse.Reconciliation;
import io.deltawerk.client.warehouse.Request;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes random steps in a new landscape and in the model, and compares the two. */
final class Simulation implements Steps {
    private static final String SALES = "11";

    private record Name(Extract extract, @Nullable String subscriber) {}

    private record Waiting(long postings, @Nullable Long luws) {}

    private final Deltawerk api;
    private final Random random;
    private final History history = new History();
    private final Warehouse warehouse = new Warehouse(history);
    private final Map<Name, Subscriber> subscribers = new HashMap<>();
    private final RandomPostings postings;
    private final Journal steps = new Journal();
    /** The landscape's id of each request, by the model's serial. */
    private final Map<Integer, Long> requestIds = new HashMap<>();

    Simulation(Deltawerk api, long seed) {
        this.api = api;
        // Neighbouring seeds would otherwise begin with the same step.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.postings = new RandomPostings(random, history);
    }

    @Override
    public Journal journal() {
        return steps;
    }

    @Override
    public void step() {
        switch (random.nextInt(20)) {
            case 0, 1 -> switchMode(UpdateMode.values()[random.nextInt(UpdateMode.values().length)]);
            case 2, 3 -> collect();
            case 4, 5 -> load(false);
            case 6 -> load(true);
            case 7, 8 -> deleteRequest();
            case 9, 10, 11, 12 -> extract();
            case 13 -> reconcile();
            case 14, 15 -> {
                String hot = postings.anyDocument();
                post(() -> hot);
            }
            default -> post(postings::anyDocument);
        }
    }

    @Override
    public void compare() {
        for (Totals statistic : List.of(Totals.S001, Totals.S004)) {
            assertThat(read(rows -> api.source().statistics(statistic.name(), Query.ALL, rows))
                            .map(Values::plain))
                    .as(statistic.name())
                    .containsExactlyInAnyOrderElementsOf(
                            statistic.of(history.rowsAt(Extract.VAITM, history.posted()).stream()));
        }
        assertThat(query(Warehouse.DSO).map(Extract.VAITM::select))
                .as(Warehouse.DSO)
                .containsExactlyElementsOf(warehouse.activeRows());
        for (String cube : Warehouse.CUBES) {
            assertThat(query(cube).map(Values::plain))
                    .as(cube)
                    .containsExactlyInAnyOrderElementsOf(warehouse.totals(cube));
        }
        compareRequests();
        compareStatus();
    }

    private void post(Supplier<String> documents) {
        int before = history.posted();
        Counts expected = Counts.NONE;
        StringJoiner body = new StringJoiner("\n");
        for (int count = 1 + random.nextInt(10); count > 0; count--) {
            Posting posting = postings.next(documents.get());
            expected = expected.plus(history.post(posting));
            body.add(posting.toJson());
        }
        steps.add("post " + body);

        PostingResult result = api.source().post(SALES, body.toString());

        assertThat(result.documents()).isEqualTo(expected);
        assertThat(result.images())
                .as("images")
                .isEqualTo(Stream.of(Extract.values())
                        .flatMap(extract -> history.images(extract, IntStream.range(before, history.posted())))
                        .count());
    }

    private void switchMode(UpdateMode mode) {
        steps.add("mode " + mode);
        long drained = mode == history.mode() ? 0 : history.uncollected();
        assertThat(api.queue().switchMode(SALES, mode)).isEqualTo(new ModeSwitch(SALES, history.mode(), mode, drained));
        history.switchTo(mode);
    }

    private void collect() {
        steps.add("collect");
        assertThat(api.queue().collect(SALES).postings()).as("collected").isEqualTo(history.uncollected());
        history.collect();
    }

    private void load(boolean repeat) {
        steps.add(repeat ? "load --repeat" : "load");
        api.warehouse().load(Warehouse.PSA, repeat ? RequestKind.REPEAT : null);
        warehouse.load(repeat);
    }

    private void deleteRequest() {
        List<Warehouse.Held> ofTargets = warehouse.requests().stream()
                .filter(request -> !request.target().equals(Warehouse.PSA))
                .toList();
        if (ofTargets.isEmpty()) {
            collect();
            return;
        }
        Warehouse.Held request = ofTargets.get(random.nextInt(ofTargets.size()));
        steps.add("delete " + request);
        assertThat(api.warehouse().deleteRequest(requestIds.get(request.serial()), false, false))
                .extracting(Request::id)
                .containsExactlyElementsOf(warehouse.delete(request).stream()
                        .map(gone -> requestIds.get(gone.serial()))
                        .toList());
    }

    private void extract() {
        Extract extract = Extract.values()[random.nextInt(Extract.values().length)];
        Name name = new Name(extract, random.nextInt(4) == 0 ? "seldom" : "often");
        boolean repeat = subscribers.containsKey(name) && random.nextInt(4) == 0;
        boolean confirm = random.nextInt(4) != 0;
        steps.add("extract %s, repeat %s, confirm %s".formatted(name, repeat, confirm));
        Subscriber subscriber = subscribers.computeIfAbsent(name, absent -> new Subscriber(history, extract));

        QueueRequest request = api.queue()
                .open(extract.dataSource(), name.subscriber(), RequestOrder.of(repeat ? RequestKind.REPEAT : null));
        Stream<Extract.Image> images = read(rows -> api.queue().images(request.id(), rows))
                .map(row -> new Extract.Image(row.get("ROCANCEL"), extract.select(row)));

        assertThat(byRow(extract, images)).as("images").isEqualTo(byRow(extract, subscriber.open(repeat)));
        assertThat(request.kind()).isEqualTo(subscriber.lastKind());
        if (confirm) {
            assertThat(api.queue().confirm(request.id()).notes()).isEmpty();
            subscriber.confirm();
        }
    }

    private void reconcile() {
        steps.add("reconcile");
        long rows = history.rowsAt(Extract.VAITM, history.posted()).size();
        Reconciliation.Verdict verdict =
                warehouse.isLoaded() || rows == 0 ? Reconciliation.Verdict.EQUAL : Reconciliation.Verdict.UNPROVEN;
        assertThat(api.warehouse().reconcile(null).targets())
                .hasSameSizeAs(Warehouse.TARGETS)
                .allSatisfy(target -> {
                    assertThat(target.verdict()).isEqualTo(verdict);
                    assertThat(target.sourceRows()).isEqualTo(rows);
                });
        warehouse.reconcile();
    }

    private void compareRequests() {
        List<Request> requests = api.warehouse().requests(null, 100_000);
        assertThat(requests)
                .allMatch(request -> request.status() == Request.Status.GREEN)
                .extracting(Request::target)
                .as("requests")
                .containsExactlyElementsOf(warehouse.requests().stream()
                        .map(Warehouse.Held::target)
                        .toList());
        for (int i = 0; i < requests.size(); i++) {
            requestIds.put(warehouse.requests().get(i).serial(), requests.get(i).id());
        }
    }

    private void compareStatus() {
        api.source().flush(SALES);
        Map<String, Waiting> actual = new TreeMap<>();
        for (Station station : api.warehouse().status()) {
            String name = station.station().toString().equals("delta queue")
                    ? station.name() + " " + station.subscriber()
                    : station.station() + " " + station.name();
            actual.put(name, new Waiting(station.postings(), station.luws()));
        }

        Map<String, Waiting> expected = new TreeMap<>();
        BiConsumer<String, Long> expect = (name, count) -> expected.put(name, new Waiting(count, null));
        expect.accept("V2 update 11", 0L);
        expect.accept("outbox 11", 0L);
        expect.accept("extraction queue 11", history.mode() == UpdateMode.QUEUED ? history.uncollected() : 0);
        expect.accept("update queue 11", history.mode() == UpdateMode.UNSERIALIZED_V3 ? history.uncollected() : 0);
        expect.accept("DSO " + Warehouse.DSO, warehouse.owedTo(Warehouse.DSO));
        Warehouse.CUBES.forEach(cube -> expect.accept("cube " + cube, warehouse.owedTo(cube)));
        positions()
                .forEach((name, place) -> expected.put(
                        name.extract().dataSource() + " " + name.subscriber(),
                        new Waiting(
                                history.sent(name.extract(), place, history.delivered())
                                        .count(),
                                history.luwsAfter(name.extract(), place))));

        assertThat(actual).as("status").containsExactlyInAnyOrderEntriesOf(expected);
    }

    /** A delta queue without subscribers shows all that has arrived. */
    private Map<Name, Integer> positions() {
        Map<Name, Integer> positions = new HashMap<>();
        subscribers.forEach((name, subscriber) -> positions.put(name, subscriber.position()));
        if (warehouse.isLoaded()) {
            positions.put(new Name(Extract.VAITM, "warehouse"), warehouse.position());
        }
        for (Extract extract : Extract.values()) {
            if (positions.keySet().stream().noneMatch(name -> name.extract() == extract)) {
                positions.put(new Name(extract, null), 0);
            }
        }
        return positions;
    }

    private Stream<Map<String, String>> query(String target) {
        return read(rows -> api.warehouse().query(target, Query.ALL, rows));
    }

    private static Stream<Map<String, String>> read(Consumer<Rows> call) {
        Rows rows = new Rows();
        call.accept(rows);
        return rows.asMaps().stream();
    }

    /** Only the images of one row have an order that is promised. */
    private static Map<String, List<Extract.Image>> byRow(Extract extract, Stream<Extract.Image> images) {
        return images.collect(
                Collectors.groupingBy(image -> extract.keyOf(image.row()), TreeMap::new, Collectors.toList()));
    }
}
