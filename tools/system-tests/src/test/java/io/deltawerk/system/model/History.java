package io.deltawerk.system.model;

import io.deltawerk.client.source.Counts;
import io.deltawerk.client.source.UpdateMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that was posted, and how much of it has reached the delta queues. A place in the history is a count of its
 * entries: steps run one after the other, so the model needs no lanes.
 */
final class History {
    /** A posting that changed its order. */
    record Entry(Order after, Map<Extract, List<Extract.Image>> images) {
        List<Extract.Image> images(Extract extract) {
            return images.get(extract);
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Order> orders = new TreeMap<>();
    private final Set<String> postingIds = new HashSet<>();
    /** The LUW of each delivered entry, named after its first entry. */
    private final List<Integer> luws = new ArrayList<>();

    private UpdateMode mode = UpdateMode.QUEUED;

    UpdateMode mode() {
        return mode;
    }

    int posted() {
        return entries.size();
    }

    int delivered() {
        return luws.size();
    }

    /** Returns the step that takes the postings back to where they are now. It keeps no account of deliveries. */
    Runnable mark() {
        int count = entries.size();
        Map<String, Order> then = Map.copyOf(orders);
        Set<String> ids = Set.copyOf(postingIds);
        return () -> {
            entries.subList(count, entries.size()).clear();
            orders.clear();
            orders.putAll(then);
            postingIds.retainAll(ids);
        };
    }

    Order order(String document) {
        return orders.getOrDefault(document, Order.absent(document));
    }

    /** Returns what became of the document. */
    Counts post(Posting posting) {
        Order before = order(posting.document());
        Order after = before.after(posting);
        boolean repeated = posting.id() != null && !postingIds.add(posting.id());
        if (repeated || after.equals(before)) {
            return new Counts(0, 0, 0, 1);
        }
        orders.put(posting.document(), after);
        Map<Extract, List<Extract.Image>> images = new EnumMap<>(Extract.class);
        for (Extract extract : Extract.values()) {
            images.put(extract, extract.imagesBetween(before, after));
        }
        entries.add(new Entry(after, images));
        if (mode == UpdateMode.DIRECT) {
            collect();
        }
        if (!before.exists()) {
            return new Counts(1, 0, 0, 0);
        }
        return after.exists() ? new Counts(0, 1, 0, 0) : new Counts(0, 0, 1, 0);
    }

    /** How many postings wait for a collective run. One that sends no image waits nowhere. */
    long uncollected() {
        return entries.subList(delivered(), posted()).stream()
                .filter(entry -> entry.images().values().stream().anyMatch(images -> !images.isEmpty()))
                .count();
    }

    void collect() {
        luws.addAll(Collections.nCopies(posted() - delivered(), delivered()));
    }

    void switchTo(UpdateMode next) {
        if (next != mode) {
            collect();
            mode = next;
        }
    }

    /** The entries between two places that sent images through a DataSource. */
    IntStream sent(Extract extract, int from, int to) {
        return IntStream.range(from, to)
                .filter(entry -> !entries.get(entry).images(extract).isEmpty());
    }

    long luwsAfter(Extract extract, int place) {
        return sent(extract, place, delivered()).map(luws::get).distinct().count();
    }

    Stream<Extract.Image> images(Extract extract, IntStream places) {
        return places.mapToObj(entries::get).flatMap(entry -> entry.images(extract).stream());
    }

    /** A DataSource's rows as they were at a place. */
    List<Map<String, String>> rowsAt(Extract extract, int place) {
        Map<String, Order> then = new TreeMap<>();
        entries.subList(0, place).forEach(entry -> then.put(entry.after().document(), entry.after()));
        return then.values().stream()
                .flatMap(order -> extract.rowsOf(order).values().stream())
                .toList();
    }
}
