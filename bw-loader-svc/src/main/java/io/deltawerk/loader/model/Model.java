package io.deltawerk.loader.model;

import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** The warehouse's targets: those of the model files, and while a load test runs, its own. */
public final class Model {
    private final List<Target> targets;

    Model(List<Target> targets) {
        this.targets = new CopyOnWriteArrayList<>(targets);
    }

    /** Each comes after its input. */
    public List<Target> targets() {
        return List.copyOf(targets);
    }

    public void add(List<Target> more) {
        targets.addAll(more);
    }

    /** Takes targets in place of those with their names. */
    public void replace(List<Target> newer) {
        newer.forEach(each -> targets.replaceAll(target -> target.name().equals(each.name()) ? each : target));
    }

    public void remove(DataSource dataSource) {
        targets.removeAll(targetsOf(dataSource));
    }

    public Target target(String name) {
        return Catalog.named("DSO or cube", name, targets, Target::name);
    }

    public List<Target> targetsOf(DataSource dataSource) {
        return targets.stream()
                .filter(target -> target.dataSource().name().equals(dataSource.name()))
                .toList();
    }

    public List<DataSource> dataSources() {
        Map<String, DataSource> byName = new LinkedHashMap<>();
        targets.forEach(target -> byName.put(target.dataSource().name(), target.dataSource()));
        return List.copyOf(byName.values());
    }

    /** The name of a target or of a DataSource that has targets, from that name in any letter case. */
    public String exactName(String name) {
        List<String> names = Stream.concat(
                        dataSources().stream().map(DataSource::name),
                        targets.stream().map(Target::name))
                .toList();
        return Catalog.named("DataSource, DSO or cube", name, names, Function.identity());
    }
}
