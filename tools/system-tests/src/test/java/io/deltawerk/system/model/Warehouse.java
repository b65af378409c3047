package io.deltawerk.system.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shipped model's PSA and targets, each as the requests that it holds. */
final class Warehouse {
    static final String PSA = Extract.VAITM.dataSource();
    static final String DSO = "sales_items";
    static final List<String> CUBES = List.of("sales", "sales_direct");
    static final List<String> TARGETS = List.of(DSO, "sales", "sales_direct");

    /** Stands for the init among a request's entries, so that the init of an empty source is something too. */
    private static final int INIT = -1;

    /**
     * @param serial counts all requests from 0
     * @param entries of the history
     */
    record Held(int serial, String target, Set<Integer> entries) {}

    private final History history;
    private final List<Held> requests = new ArrayList<>();
    private int serials;
    private int initAt;
    private int lastFrom;
    private int position;

    Warehouse(History history) {
        this.history = history;
    }

    boolean isLoaded() {
        return !requestsOf(PSA).isEmpty();
    }

    int position() {
        return position;
    }

    List<Held> requests() {
        return requests;
    }

    void load(boolean repeat) {
        if (isLoaded()) {
            lastFrom = repeat ? lastFrom : position;
            position = Math.max(position, history.delivered());
            add(PSA, history.sent(Extract.VAITM, lastFrom, position).boxed());
        } else {
            initAt = history.posted();
            lastFrom = initAt;
            position = initAt;
            add(PSA, Stream.of(INIT));
        }
        catchUp();
    }

    /** A reconciliation collects and loads only if the PSA lacks something, and never makes the init. */
    void reconcile() {
        if (isLoaded()
                && history.sent(Extract.VAITM, position, history.posted())
                        .findAny()
                        .isPresent()) {
            history.collect();
            load(false);
        }
        catchUp();
    }

    /** Returns all that goes: for an init or a DSO's request also the later ones, and what cubes have of those. */
    List<Held> delete(Held request) {
        Set<Integer> rolledBack = request.target().equals(DSO)
                ? entries(requestsOf(DSO).stream().filter(each -> each.serial() >= request.serial()))
                : Set.of();
        List<Held> gone = requests.stream()
                .filter(each -> each.equals(request)
                        || (request.entries().contains(INIT)
                                && each.target().equals(request.target())
                                && each.serial() > request.serial())
                        || (Set.of(DSO, "sales").contains(each.target())
                                && !Collections.disjoint(each.entries(), rolledBack)))
                .toList();
        requests.removeAll(gone);
        return gone;
    }

    /** How many postings a target has yet to take. */
    long owedTo(String target) {
        Set<Integer> held = heldBy(target);
        return heldBy(PSA).stream()
                .filter(entry -> !held.contains(entry))
                .mapToLong(entry ->
                        entry == INIT ? history.sent(Extract.VAITM, 0, initAt).count() : 1)
                .sum();
    }

    List<Map<String, String>> activeRows() {
        int newest = heldBy(DSO).stream()
                .mapToInt(entry -> entry == INIT ? initAt : entry + 1)
                .max()
                .orElse(0);
        return history.rowsAt(Extract.VAITM, newest);
    }

    List<Map<String, String>> totals(String cube) {
        Set<Integer> held = heldBy(cube);
        IntStream deltas = held.stream().mapToInt(Integer::intValue).filter(entry -> entry != INIT);
        return Totals.CUBE.of(Stream.concat(
                history.rowsAt(Extract.VAITM, held.contains(INIT) ? initAt : 0).stream(),
                history.images(Extract.VAITM, deltas).map(Extract.Image::row)));
    }

    private void catchUp() {
        for (String target : TARGETS) {
            for (Held input : requestsOf(target.equals("sales") ? DSO : PSA)) {
                Set<Integer> owed = new HashSet<>(input.entries());
                owed.removeAll(heldBy(target));
                if (!owed.isEmpty()) {
                    add(target, owed.stream());
                }
            }
        }
    }

    private void add(String target, Stream<Integer> entries) {
        requests.add(new Held(serials++, target, entries.collect(Collectors.toSet())));
    }

    private List<Held> requestsOf(String target) {
        return requests.stream()
                .filter(request -> request.target().equals(target))
                .toList();
    }

    private Set<Integer> heldBy(String target) {
        return entries(requestsOf(target).stream());
    }

    private static Set<Integer> entries(Stream<Held> some) {
        return some.flatMap(request -> request.entries().stream()).collect(Collectors.toSet());
    }
}
