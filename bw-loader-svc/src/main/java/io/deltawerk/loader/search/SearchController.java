package io.deltawerk.loader.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import io.deltawerk.client.trace.Found;
import io.deltawerk.client.trace.Lineage;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.install.Deployment;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Replicas;
import io.deltawerk.loader.search.Graph.Name;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.web.Paging;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Searches the catalog and the model. */
@RestController
@RequestMapping("/api/v1/warehouse")
final class SearchController {
    private static final int LONGEST_TEXT = 200;

    private record Index(Supplier<Graph> graph, Map<Name, Instant> changed) {
        Found found(Name name) {
            Graph.Entry entry = graph.get().entry(name);
            return new Found(name.type(), name.name(), entry.text(), changed.get(entry.owner()));
        }

        List<Lineage.Link> links(List<Graph.Link> links) {
            return links.stream()
                    .map(link -> new Lineage.Link(found(link.from()), found(link.to()), link.how()))
                    .toList();
        }
    }

    private final WarehouseDatabase database;
    private final Model model;
    private final Replicas replicas;
    private final Clock clock;
    private volatile Index index;

    /** The deployment is named so that the model is installed first. */
    SearchController(
            WarehouseDatabase database, Model model, Replicas replicas, Deployment unusedDeployment, Clock clock) {
        this.database = database;
        this.model = model;
        this.replicas = replicas;
        this.clock = clock;
        index = index();
        model.watch(() -> index = index());
    }

    @Operation(summary = "Search names and texts, with slips. Without a text, list the last changed first")
    @GetMapping("/metadata")
    List<Found> search(
            @RequestParam(defaultValue = "") String text,
            @RequestParam(required = false) @Nullable String type,
            @RequestParam(required = false) @Nullable Long changedWithinSeconds,
            @RequestParam(defaultValue = "0") long skip,
            @RequestParam(defaultValue = "30") long limit) {
        if (text.length() > LONGEST_TEXT) {
            throw Refusal.badInput(
                    "Cannot search for more than %d characters. Give a few words.".formatted(LONGEST_TEXT));
        }
        Index now = index;
        Ranking ranking = new Ranking(text);
        Instant time = clock.instant();
        return ofType(now, type)
                .filter(entry -> type != null || !text.isBlank() || entry.name().type() != Found.Type.FIELD)
                .map(entry -> Map.entry(
                        now.found(entry.name()), ranking.score(entry.name().name(), entry.text())))
                .filter(hit -> hit.getValue() > 0)
                .filter(hit -> changedWithinSeconds == null
                        || (hit.getKey().changedAt() != null
                                && Duration.between(hit.getKey().changedAt(), time)
                                                .toSeconds()
                                        <= changedWithinSeconds))
                .sorted(Map.Entry.<Found, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(
                                Map.Entry::getKey,
                                Comparator.comparing((Found found) -> found.type() == Found.Type.FIELD)
                                        .thenComparing(
                                                found -> requireNonNullElse(found.changedAt(), Instant.MIN),
                                                Comparator.reverseOrder())
                                        .thenComparing(Found::type)
                                        .thenComparing(Found::name)))
                .skip(Math.max(0, skip))
                .limit(Paging.limit(limit, 10_000, "hits"))
                .map(Map.Entry::getKey)
                .toList();
    }

    @Operation(summary = "Show where an object, or a field as OBJECT.FIELD, comes from and where it is used")
    @GetMapping("/lineage")
    Lineage lineage(@RequestParam String name, @RequestParam(required = false) @Nullable String type) {
        Index now = index;
        Name subject = ofType(now, type)
                .map(Graph.Entry::name)
                .filter(each -> each.name().equalsIgnoreCase(name))
                .min(Comparator.comparing((Name each) -> !each.name().equals(name))
                        .thenComparing(Name::type))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.NOT_FOUND,
                        "Cannot find '%s'. Name an object, or a field as OBJECT.FIELD. To look for it, run: deltawerk search TEXT"
                                .formatted(name)));
        Graph graph = now.graph().get();
        return new Lineage(
                now.found(subject),
                graph.entries().stream()
                        .filter(entry ->
                                entry.owner().equals(subject) && !entry.name().equals(subject))
                        .map(entry -> now.found(entry.name()))
                        .toList(),
                now.links(graph.upstream(subject)),
                now.links(graph.downstream(subject)));
    }

    private static Stream<Graph.Entry> ofType(Index index, @Nullable String type) {
        Found.Type wanted =
                type == null ? null : Catalog.named("type", type, List.of(Found.Type.values()), Found.Type::code);
        return index.graph().get().entries().stream()
                .filter(entry -> wanted == null || entry.name().type() == wanted);
    }

    /** The whole catalog is read only for the first search. */
    private Index index() {
        Design design = model.design();
        return new Index(
                Suppliers.memoize(() -> {
                    Graph graph = new Graph();
                    replicas.catalog()
                            .lasting()
                            .applications()
                            .forEach(application -> CatalogLinks.add(graph, application));
                    ModelLinks.add(graph, design);
                    return graph;
                }),
                changes(ModelLinks.add(new Graph(), design)));
    }

    /** Notes the definitions that are new, and returns since when each has stood. */
    private Map<Name, Instant> changes(Map<Name, String> definitions) {
        List<Name> names = List.copyOf(definitions.keySet());
        Map<Name, Instant> changed = new HashMap<>();
        database.run(tx -> tx.sql("""
                INSERT INTO last_change SELECT *, ? FROM unnest(?::text[], ?::text[], ?::text[])
                ON CONFLICT (type, name) DO UPDATE SET definition = excluded.definition,
                    at = CASE WHEN last_change.definition = excluded.definition THEN last_change.at ELSE excluded.at END
                RETURNING type, name, at
                """)
                .params(
                        Sql.timestamp(clock.instant()),
                        names.stream().map(name -> name.type().name()).toArray(String[]::new),
                        names.stream().map(Name::name).toArray(String[]::new),
                        names.stream()
                                .map(name -> Hashing.sha256()
                                        .hashString(requireNonNull(definitions.get(name)), UTF_8)
                                        .toString())
                                .toArray(String[]::new))
                .query(row -> {
                    changed.put(
                            new Name(Found.Type.valueOf(row.getString("type")), row.getString("name")),
                            requireNonNull(Sql.instant(row, "at")));
                }));
        return changed;
    }
}
