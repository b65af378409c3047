package io.deltawerk.loader.search;

import static java.util.stream.Collectors.joining;

import io.deltawerk.client.http.Coded;
import io.deltawerk.client.reporting.QueryOrder;
import io.deltawerk.client.trace.Found;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Destination;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.Route;
import io.deltawerk.loader.model.SavedQuery;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.search.Graph.Name;
import io.deltawerk.loader.transform.Transformation;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.field.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Puts the model's objects into a graph, and tells what defines each. */
final class ModelLinks {
    private final Graph graph;
    private final Design design;
    private final Map<Name, String> definitions = new HashMap<>();
    /** Within the model, only DTPs, sources and chains may share a name with something else. */
    private final Map<String, Name> byName = new HashMap<>();

    private ModelLinks(Graph graph, Design design) {
        this.graph = graph;
        this.design = design;
    }

    static Map<Name, String> add(Graph graph, Design design) {
        ModelLinks links = new ModelLinks(graph, design);
        design.sources()
                .forEach(source -> links.define(
                        Found.Type.SOURCE,
                        source.name(),
                        source.isOData() ? "OData source" : "Database source",
                        List.of(),
                        source.address()));
        design.extractors().stream()
                .filter(extractor -> !extractor.inCatalog()
                        || design.routes().stream()
                                .anyMatch(route -> route.input().name().equals(extractor.name())))
                .forEach(links::add);
        design.providers().forEach(links::add);
        design.routes().forEach(links::add);
        design.reporting().providers().forEach(links::linkParts);
        design.reporting().queries().forEach(links::add);
        design.reporting().destinations().forEach(links::add);
        design.chains().forEach(links::add);
        return links.definitions;
    }

    private void add(Extractor extractor) {
        DataSource dataSource = extractor.dataSource();
        Name name = define(
                Found.Type.DATASOURCE,
                dataSource.name(),
                extractor.inCatalog() ? dataSource.description() : "DataSource of the model",
                dataSource.structure().fields(),
                dataSource.key() + " " + extractor.access() + " " + extractor.source());
        graph.link(new Name(Found.Type.SOURCE, String.valueOf(extractor.source())), name, "delivers");
    }

    private void add(Provider provider) {
        Found.Type type = Coded.of(Found.Type.class, provider.noun().replace(' ', '-'));
        String text = (provider.holdsSums() ? "%s by %s" : "%s with the key %s")
                .formatted(StringUtils.capitalize(provider.noun()), String.join(", ", provider.key()));
        define(
                type,
                provider.name(),
                text,
                provider.structure().fields(),
                provider.relation().sql(Target::name, "")
                        + provider.table()
                                .map(table -> table.definition()
                                        + table.cube()
                                        + design.routes().stream()
                                                .filter(route -> route.isTargetsOwn()
                                                        && route.name().equals(table.name()))
                                                .map(Route::definition)
                                                .collect(joining()))
                                .orElse(""));
        provider.table()
                .filter(table -> table.kind() == Target.Kind.MASTER_DATA)
                .ifPresent(active -> {
                    Target modified = design.target(Target.modified(active.name()));
                    Name from = graph.add(
                            Found.Type.DSO,
                            modified.name(),
                            "Changes that wait for a change run",
                            modified.structure().fields());
                    graph.link(from, named(active.name()), "change run");
                    active.structure()
                            .names()
                            .forEach(field -> graph.link(
                                    from.field(field), named(active.name()).field(field), "change run"));
                });
    }

    private void add(Route route) {
        Name input = named(route.input().name());
        Name target = named(route.target().name());
        Name through = target;
        if (!route.isTargetsOwn()) {
            through = define(
                    Found.Type.DTP,
                    route.name(),
                    "DTP from %s to %s".formatted(input.name(), target.name()),
                    List.of(),
                    route.definition());
            graph.link(through, target, "load");
        }
        graph.link(input, through, "load");
        for (Transformation.Dependency each : route.transformation().dependencies()) {
            Name to = each.field() == null ? through : target.field(each.field());
            each.reads().forEach(field -> graph.link(input.field(field), to, each.how()));
            for (String table : each.tables()) {
                if (byName.containsKey(table)) {
                    graph.link(named(table), through, "lookup");
                    graph.link(named(table), to, each.field() == null ? "lookup" : each.how());
                    linkMentioned(named(table), each.how(), to);
                }
            }
        }
    }

    private void linkParts(Provider provider) {
        Name name = named(provider.name());
        for (Provider.Part part : provider.parts()) {
            graph.link(named(part.name()), name, "part");
            part.fields().forEach((field, own) -> graph.link(named(part.name()).field(own), name.field(field), "copy"));
        }
    }

    private void add(SavedQuery query) {
        Name name = define(Found.Type.QUERY, query.name(), "Query of " + query.provider(), List.of(), query.toString());
        Name provider = named(query.provider());
        QueryOrder order = query.order();
        graph.link(provider, name, "query");
        Stream<String> figures = order.sum().isEmpty() && order.calculated().isEmpty()
                ? design.provider(query.provider()).keyFigureNames().stream()
                : order.sum().stream();
        Stream.of(
                        order.by().stream(),
                        figures,
                        order.calculated().stream(),
                        order.where().stream().map(Selection::fieldOf),
                        Stream.ofNullable(order.columns()))
                .flatMap(each -> each)
                .forEach(part -> words(part).forEach(field -> graph.link(provider.field(field), name, "query")));
    }

    private void add(Destination destination) {
        Name provider = named(destination.provider().name());
        Name name = define(
                Found.Type.DESTINATION,
                destination.name(),
                "Open hub destination of " + provider.name(),
                destination.fields().fields(),
                List.of(provider, destination.isDelta(), destination.where(), destination.kind(), destination.address())
                        .toString());
        graph.link(provider, name, "open hub");
        destination.fields().names().forEach(field -> graph.link(provider.field(field), name.field(field), "copy"));
        destination
                .where()
                .forEach(condition -> graph.link(provider.field(Selection.fieldOf(condition)), name, "filter"));
    }

    private void add(Chain chain) {
        Name name = define(
                Found.Type.CHAIN,
                chain.name(),
                (chain.description() + " " + (chain.group().isEmpty() ? "" : "(%s)".formatted(chain.group()))).strip(),
                List.of(),
                Json.of(chain));
        for (Chain.Step step : chain.steps()) {
            String how = "step " + step.name();
            if (step.action() instanceof Action.Subchain subchain) {
                graph.link(new Name(Found.Type.CHAIN, subchain.chain()), name, how);
            } else if (step.action() instanceof Action.FileWork work) {
                graph.link(named(work.dataSource()), name, how);
            } else if (step.action() instanceof Action.Work work && work.kind() != Action.Work.Kind.COLLECT) {
                work.names().forEach(each -> graph.link(named(each), name, how));
            }
        }
    }

    private void linkMentioned(Name table, String formula, Name to) {
        Pattern.compile("(?i)\\b" + Pattern.quote(table.name()) + "\\.(\\w+)")
                .matcher(formula)
                .results()
                .forEach(found -> graph.link(table.field(found.group(1).toUpperCase(Locale.ROOT)), to, formula));
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.toUpperCase(Locale.ROOT).split("\\W+"));
    }

    /** What is neither a DataSource nor a provider can only be a DTP. */
    private Name named(String name) {
        return byName.getOrDefault(name, new Name(Found.Type.DTP, name));
    }

    private Name define(Found.Type type, String name, String text, List<Field> fields, String definition) {
        Name defined = graph.add(type, name, text, fields);
        definitions.put(defined, definition + fields);
        if (type != Found.Type.DTP && type != Found.Type.SOURCE && type != Found.Type.CHAIN) {
            byName.put(name, defined);
        }
        return defined;
    }
}
