package io.deltawerk.loader.model;

import static java.util.stream.Collectors.joining;

import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.transform.LookupTable;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the model's files say.
 *
 * @param extractors those of the catalog, and the model's own
 * @param routes each comes after those that fill its input and the DSOs that it looks up
 * @param masterData the active tables of each InfoObject that has any
 */
public record Design(
        List<Extractor> extractors,
        List<Source> sources,
        List<Target> targets,
        List<Route> routes,
        Map<String, List<String>> masterData,
        Reporting reporting,
        List<Chain> chains) {

    public List<Provider> providers() {
        return Stream.concat(targets.stream().map(Provider::of), reporting.providers().stream())
                .toList();
    }

    public Provider provider(String name) {
        return Catalog.named("DSO or cube", name, providers(), Provider::name);
    }

    /** One that holds its facts. */
    public Target cube(String name) {
        return Catalog.named("cube", name, cubes(), Target::name);
    }

    public List<Target> cubes() {
        return targets.stream()
                .filter(target -> target.kind() == Target.Kind.CUBE)
                .toList();
    }

    public Extractor extractor(String name) {
        return extractors.stream()
                .filter(extractor -> extractor.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_FOUND,
                        "Cannot find the DataSource '%s' in the model. Choose from: %s. For shipped ones, see: deltawerk content list"
                                .formatted(
                                        name,
                                        extractors.stream().map(Extractor::name).collect(joining(", ")))));
    }

    public Target target(String name) {
        return Catalog.named("DSO or cube", name, targets, Target::name);
    }

    /** The one that loads write under this name: for master data, its modified version. */
    public Target loadedTarget(String name) {
        Target target = target(name);
        return target.kind() == Target.Kind.MASTER_DATA ? target(Target.modified(target.name())) : target;
    }

    /** A DTP that cannot do without a field of a DataSource, also behind DSOs that pass it on. */
    public Optional<Flow> firstToNeed(String dataSource, String field) {
        return flowsOf(Origin.own(dataSource)).stream()
                .filter(flow -> flow.route().needs().contains(field)
                        && flow.lineage()
                                .allMatch(each -> each.equals(flow)
                                        || field.equals(each.route()
                                                .transformation()
                                                .copied()
                                                .get(field))))
                .findFirst();
    }

    public Route route(String name) {
        return Catalog.named("DTP", name, routes, Route::name);
    }

    public Chain chain(String name) {
        return Catalog.named("chain", name, chains, Chain::name);
    }

    /** The name of a target or of a DataSource that has targets, from that name in any letter case. */
    public String exactName(String name) {
        List<String> names = Stream.concat(
                        routes.stream()
                                .map(Route::input)
                                .filter(Input::isDataSource)
                                .map(Input::name)
                                .distinct(),
                        targets.stream().map(Target::name))
                .toList();
        return Catalog.named("DataSource, DSO or cube", name, names, Function.identity());
    }

    public Source source(String name) {
        return Catalog.named("source", name, sources, Source::name);
    }

    public LookupTable lookupTable(String name) {
        return lookupTable(target(name));
    }

    public static LookupTable lookupTable(Target target) {
        if (!target.isStandardDso() && target.kind() != Target.Kind.MASTER_DATA) {
            throw Refusal.badInput("%s has no key to look a row up by. Look up a standard DSO or master data."
                    .formatted(target.name()));
        }
        return new LookupTable(
                target.name(),
                target.structure(),
                target.key(),
                LookupTable.hasPeriods(target.structure(), target.key()));
    }

    /** Whether a load of the DataSource has anywhere to go. */
    public boolean loads(String dataSource) {
        return !flowsOf(Origin.own(dataSource)).isEmpty();
    }

    public void checkLoads(String dataSource) {
        if (!loads(dataSource)) {
            throw Refusal.conflict(("Cannot load %s: no DSO or cube of the model reads it. Add one and apply the "
                            + "model, or read it with: deltawerk extract %<s --subscriber NAME")
                    .formatted(dataSource));
        }
    }

    /** Each comes after its upstream. */
    public List<Flow> flowsOf(Origin origin) {
        List<Flow> flows = new ArrayList<>();
        for (Route route : routes) {
            if (route.target().kind() == Target.Kind.DIRECT_ACCESS) {
                continue;
            }
            if (route.input().name().equals(origin.dataSource())) {
                flows.add(new Flow(route, origin, null));
            }
            flows.addAll(flows.stream()
                    .filter(upstream ->
                            upstream.target().name().equals(route.input().name()))
                    .map(upstream -> new Flow(route, origin, upstream))
                    .toList());
        }
        return flows;
    }
}
