package io.deltawerk.loader.model;

import io.deltawerk.schemas.catalog.DataSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The design that the warehouse runs, unfolded for the origins that it has. */
public final class Model {
    private record State(Design design, Map<Origin, List<Flow>> flows) {}

    private volatile State state = new State(
            new Design(List.of(), List.of(), List.of(), List.of(), Map.of(), Reporting.NONE, List.of()), Map.of());

    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();

    /** It is run after each change. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    public void set(Design design, List<Origin> origins) {
        Map<Origin, List<Flow>> flows = new LinkedHashMap<>();
        origins.forEach(origin -> flows.put(origin, design.flowsOf(origin)));
        state = new State(design, flows);
        watchers.forEach(Runnable::run);
    }

    public Design design() {
        return state.design();
    }

    /** Those that a DTP reads. */
    public List<Origin> origins() {
        return List.copyOf(state.flows().keySet());
    }

    /** Each comes after its upstream. */
    public List<Flow> flowsOf(Origin origin) {
        return state.flows().getOrDefault(origin, List.of());
    }

    public List<Flow> flows() {
        return state.flows().values().stream().flatMap(List::stream).toList();
    }

    public Optional<Flow> flow(String name) {
        return flows().stream().filter(flow -> flow.name().equals(name)).findFirst();
    }

    /** The origins of some flows. */
    public List<Origin> originsOf(Predicate<Flow> wanted) {
        return flows().stream().filter(wanted).map(Flow::origin).distinct().toList();
    }

    /** Those that are loaded from the landscape's own source system. */
    public List<DataSource> ownDataSources() {
        State now = state;
        return now.flows().keySet().stream()
                .filter(Origin::isOwn)
                .map(origin -> now.design().extractor(origin.dataSource()).dataSource())
                .toList();
    }
}
