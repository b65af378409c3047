package io.deltawerk.loader.modelfile;

import io.deltawerk.client.warehouse.Request;
import io.deltawerk.loader.chain.Chain;
import io.deltawerk.loader.model.DeltaProcess;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Input;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.model.Reporting;
import io.deltawerk.loader.model.Route;
import io.deltawerk.loader.model.Source;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.transform.FiscalVariant;
import io.deltawerk.loader.transform.LookupTable;
import io.deltawerk.loader.transform.Lookups;
import io.deltawerk.loader.transform.Names;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** Resolves the names in a model's files, and refuses wiring that could give wrong totals. */
final class DesignReader {
    private static final String CONVERSION = "conversion";

    private final ModelFiles files;
    private final Catalog catalog;
    private final Faults faults;
    private final Dictionary dictionary;
    private final Section<Source> sources;
    private final Section<Extractor> declared;
    private final Section<Node> transformations;
    private final Section<Target> targets;
    private final RouteDraft.Setting setting;
    private final List<Extractor> ofWrites = new ArrayList<>();
    private final List<Route> routes = new ArrayList<>();
    private final Map<String, List<String>> masterData = new LinkedHashMap<>();

    DesignReader(ModelFiles files, Catalog catalog, Faults faults) {
        this.files = files;
        this.catalog = catalog;
        this.faults = faults;
        dictionary = new Dictionary(files, catalog, faults);
        sources = section("source", "sources", entry -> SourceReader.source(entry, files.folder()));
        declared =
                section("DataSource", "datasources", new SourceReader(dictionary, sources, catalog, faults)::extractor);
        transformations = section("transformation", "transformations", entry -> entry);
        targets = new Section<>("DSO, cube or master data", faults);
        Map<String, FiscalVariant> variants = new HashMap<>(FiscalVariant.STANDARD);
        section(
                        "fiscal year variant",
                        "fiscal-variants",
                        entry -> Map.entry(
                                entry.key().toUpperCase(Locale.ROOT),
                                new FiscalVariant(
                                        entry.number("first-month").orElseThrow(), entry.is("named-after", "end"))))
                .all()
                .forEach(variant -> variants.put(variant.getKey(), variant.getValue()));
        setting = new RouteDraft.Setting(files.routines(), variants, Lookups.ofNames(this::lookupTable), faults);
    }

    Design read() {
        files.entries("infoobjects").forEach(this::declareMasterData);
        files.entries("dso")
                .forEach(entry -> targets.declare(entry.key(), entry, () -> dso(files.wellFormed(entry), dictionary)));
        files.entries("cubes")
                .forEach(entry -> targets.declare(entry.key(), entry, () -> cube(files.wellFormed(entry))));
        section("DTP", "dtps", this::checkDtp).all();
        transformations.all();
        // A saved query may bring in the tables of exchange rates, so the design is put together again.
        Reporting reporting = new ReportingReader(files, design(Reporting.NONE, List.of()), targets, setting).read();
        // A chain would miss whatever has a fault.
        return design(
                reporting,
                faults.isEmpty()
                        ? new ChainReader(files, design(reporting, List.of()), catalog, faults).read()
                        : List.of());
    }

    private Design design(Reporting reporting, List<Chain> chains) {
        List<Target> all = targets.all();
        List<Extractor> extractors = new ArrayList<>(declared.all());
        // The files of the other applications need not be read.
        catalog
                .only(entry -> entry.presence() != Catalog.Presence.ONCE_USED
                        || routes.stream()
                                .anyMatch(route -> entry.datasources()
                                        .contains(route.input().name())))
                .dataSources()
                .stream()
                .filter(dataSource -> !declared.has(dataSource.name()))
                .forEach(dataSource -> extractors.add(Extractor.ofCatalog(dataSource, null, Extractor.Access.USUAL)));
        extractors.addAll(ofWrites);
        return new Design(extractors, sources.all(), all, routes, masterData, reporting, chains);
    }

    private <T> Section<T> section(String kind, String key, Function<Node, T> reading) {
        Section<T> section = new Section<>(kind, faults);
        files.entries(key)
                .forEach(entry -> section.declare(entry.key(), entry, () -> reading.apply(files.wellFormed(entry))));
        return section;
    }

    private void declareMasterData(Node entry) {
        MasterData.tablesOf(entry, dictionary).forEach((name, table) -> {
            masterData
                    .computeIfAbsent(entry.key().toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
                    .add(name);
            targets.declare(name, entry, table);
            targets.declare(Target.modified(name), entry, () -> {
                Target active = targets.get(name);
                Target modified = new Target(
                        Target.modified(name),
                        Target.Kind.OVERWRITING,
                        active.structure(),
                        active.key(),
                        Map.of(),
                        active.packaging());
                writable(modified, name, entry);
                return wired(modified, draftsInto(name, null), Set.of(), false);
            });
        });
    }

    private Target dso(Node entry, Dictionary types) {
        if (entry.is("type", "direct-update")) {
            entry.refuse(
                    "a direct-update DSO, which 'deltawerk write' fills",
                    Stream.of(RouteDraft.OF_DTPS, RouteDraft.OF_TRANSFORMATIONS, List.of("aggregation", "activation"))
                            .flatMap(List::stream)
                            .toList());
            Target dso = new TargetReader(entry, List.of(), types, faults).dso();
            writable(dso, dso.name(), entry);
            return wired(dso, draftsInto(dso.name(), null), Set.of(), false);
        }
        List<RouteDraft> drafts = draftsInto(entry.keyAsObject(), entry);
        TargetReader reader = new TargetReader(entry, drafts, types, faults);
        return wired(reader.dso(), drafts, reader.inherited(), entry.is("activation", "manual"));
    }

    private Target cube(Node entry) {
        List<RouteDraft> drafts = draftsInto(entry.keyAsObject(), entry);
        return wired(
                CubeReader.withOptions(new TargetReader(entry, drafts, dictionary, faults).cube(), entry, faults),
                drafts,
                Set.of(),
                false);
    }

    /** Gives a target the DataSource and the DTP through which {@code write} fills it. */
    private void writable(Target target, String name, Node place) {
        Extractor extractor = new Extractor(
                Extractor.foreign(Extractor.ofWritesTo(name), target.structure(), target.key(), Map.of()),
                false,
                DeltaProcess.AFTER_IMAGES,
                Origin.DIRECT,
                MasterData.OPTIONAL,
                Extractor.Access.USUAL);
        ofWrites.add(extractor);
        Node plain = new Node(place.file(), place.line(), name, JsonToken.START_OBJECT, "", List.of());
        routes.add(new RouteDraft(target.name(), plain, plain, Input.of(extractor), setting)
                .toRoute(target, Set.copyOf(target.structure().names()), false));
    }

    /** The target's own DTP first. {@code entry} is null for one that needs none. */
    private List<RouteDraft> draftsInto(String target, @Nullable Node entry) {
        List<Node> dtps = new ArrayList<>(files.entries("dtps").stream()
                .filter(dtp -> dtp.is("to", target))
                .toList());

        if (entry != null) {
            if (dataSourceNames().anyMatch(target::equalsIgnoreCase)) {
                throw entry.fault("A DataSource has this name. Rename one.");
            }
            if (entry.has("from") || dtps.isEmpty()) {
                dtps.add(0, entry);
            } else {
                entry.refuse(
                        "a target without 'from'",
                        Stream.concat(RouteDraft.OF_DTPS.stream(), RouteDraft.OF_TRANSFORMATIONS.stream())
                                .toList());
            }
        }
        return faults.each(dtps, dtp -> dtp, dtp -> draft(files.wellFormed(dtp)));
    }

    private RouteDraft draft(Node dtp) {
        Node from = dtp.get("from");
        Input input = from.at(() -> input(from.text()));
        Node transformation = dtp.find("transformation")
                .map(named -> {
                    dtp.refuse(
                            "'transformation', which has the rules",
                            RouteDraft.OF_TRANSFORMATIONS.stream()
                                    .filter(key -> !key.equals("filter"))
                                    .toList());
                    return named.at(() -> transformations.get(named.text()));
                })
                .orElse(dtp);
        return new RouteDraft(dtp.keyAsObject(), dtp, transformation, input, setting);
    }

    private Input input(String name) {
        if (declared.has(name)) {
            return Input.of(declared.get(name));
        }
        if (dataSourceNames().anyMatch(name::equalsIgnoreCase)) {
            return Input.of(Extractor.ofCatalog(catalog.dataSource(name), null, Extractor.Access.USUAL));
        }
        if (!targets.has(name)) {
            throw Names.unknown(
                    "DataSource or DSO",
                    name,
                    Stream.concat(dataSourceNames(), targets.names().stream()).toList());
        }
        Target dso = targets.get(name);
        if (dso.layer() == Request.Layer.CUBE || dso.kind() == Target.Kind.MASTER_DATA) {
            throw Refusal.badInput(
                    "%s has no change log to load from. Name a DataSource or a DSO.".formatted(dso.name()));
        }
        return Input.of(dso);
    }

    private Stream<String> dataSourceNames() {
        return Stream.concat(declared.names().stream(), catalog.dataSourceNames().stream());
    }

    private Target wired(Target target, List<RouteDraft> drafts, Set<String> inherited, boolean manual) {
        drafts.forEach(draft -> faults.attempt(draft.place(), () -> {
                    Route route = draft.toRoute(target, draft.equals(drafts.get(0)) ? inherited : Set.of(), manual);
                    RouteChecks.check(route);
                    routes.forEach(other -> RouteChecks.checkBeside(route, other, this::dataSourcesOf));
                    return route;
                })
                .ifPresent(routes::add));
        return target;
    }

    private Set<String> dataSourcesOf(Route route) {
        return route.input().isDataSource()
                ? Set.of(route.input().name())
                : routes.stream()
                        .filter(upstream ->
                                upstream.target().name().equals(route.input().name()))
                        .flatMap(upstream -> dataSourcesOf(upstream).stream())
                        .collect(Collectors.toSet());
    }

    private Node checkDtp(Node dtp) {
        if (targets.has(dtp.keyAsObject()) || dataSourceNames().anyMatch(dtp.key()::equalsIgnoreCase)) {
            throw dtp.fault("A target or a DataSource has this name. Give the DTP one of its own.");
        }
        Node to = dtp.get("to");
        if (to.text().toLowerCase(Locale.ROOT).endsWith(Target.modified(""))
                && masterData.values().stream()
                        .flatMap(List::stream)
                        .map(Target::modified)
                        .anyMatch(to.text()::equalsIgnoreCase)) {
            throw to.fault("What is loaded into master data waits there by itself. Leave out '_modified'.");
        }
        declareIfConversion(to.text());
        if (!targets.has(to.text())) {
            throw to.fault(Names.unknown("DSO, cube or master data", to.text(), targets.names())
                    .getMessage());
        }
        return dtp;
    }

    private LookupTable lookupTable(String name) {
        declareIfConversion(name);
        return Design.lookupTable(targets.get(name));
    }

    private void declareIfConversion(String name) {
        if (!targets.has(name)) {
            ModelFiles shipped = ModelFiles.shipped(CONVERSION);
            shipped.entries("dso").stream()
                    .filter(entry -> entry.key().equalsIgnoreCase(name))
                    .forEach(entry -> targets.declare(
                            entry.key(), entry, () -> dso(entry, new Dictionary(shipped, catalog, faults))));
        }
    }
}
