package io.deltawerk.loader.search;

import com.google.common.collect.Lists;
import io.deltawerk.client.trace.Found;
import io.deltawerk.loader.search.Graph.Name;
import io.deltawerk.schemas.catalog.Application;
import io.deltawerk.schemas.catalog.DataSource;
import io.deltawerk.schemas.catalog.Table;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Puts the source system's applications, tables and DataSources into a graph. */
final class CatalogLinks {
    private static final Pattern NAMES_OUTSIDE_QUOTES =
            Pattern.compile("\"[^\"]*\"|'[^']*'|([A-Za-z]\\w*(?:\\.\\w+)?)(?!\\w*\\()");

    private final Graph graph;
    private final Application application;

    private CatalogLinks(Graph graph, Application application) {
        this.graph = graph;
        this.application = application;
    }

    static void add(Graph graph, Application application) {
        Name app = graph.add(Found.Type.APPLICATION, application.id(), application.description(), List.of());
        for (Table table : application.tables()) {
            graph.link(
                    app,
                    graph.add(
                            Found.Type.TABLE,
                            table.name(),
                            "Table of " + application.description(),
                            table.structure().fields()),
                    "posts");
        }
        application.dataSources().forEach(new CatalogLinks(graph, application)::add);
    }

    private void add(DataSource dataSource) {
        Name name = graph.add(
                Found.Type.DATASOURCE,
                dataSource.name(),
                dataSource.description(),
                dataSource.structure().fields());
        for (DataSource.RowKind kind : dataSource.kinds()) {
            Map<String, String> rules = new HashMap<>(application.rules());
            rules.putAll(dataSource.rules());
            rules.putAll(kind.rules());
            graph.link(new Name(Found.Type.TABLE, kind.table().name()), name, "extraction");
            for (String field : dataSource.structure().names()) {
                Set<String> read = new LinkedHashSet<>();
                addNames(field, rules, read);
                for (String each : read) {
                    tableOf(each, kind.table(), rules).ifPresent(table -> {
                        Name from = new Name(Found.Type.TABLE, table.name());
                        graph.link(from, name, "extraction");
                        graph.link(
                                from.field(each.substring(each.indexOf('.') + 1)),
                                name.field(field),
                                rules.getOrDefault(field, "copy"));
                    });
                }
            }
        }
    }

    /** The name, and all that its rule names in turn. */
    private static void addNames(String name, Map<String, String> rules, Set<String> names) {
        if (names.add(name) && rules.containsKey(name)) {
            NAMES_OUTSIDE_QUOTES
                    .matcher(rules.get(name))
                    .results()
                    .map(found -> found.group(1))
                    .filter(Objects::nonNull)
                    .forEach(found -> addNames(found.toUpperCase(Locale.ROOT), rules, names));
        }
    }

    /** A plain name is its rule, or else the field of the nearest table that has it. */
    private Optional<Table> tableOf(String name, Table rows, Map<String, String> rules) {
        if (name.contains(".")) {
            return application.findTable(name.substring(0, name.indexOf('.')));
        }
        return Lists.reverse(rows.lineage()).stream()
                .filter(table -> !rules.containsKey(name) && table.structure().has(name))
                .findFirst();
    }
}
