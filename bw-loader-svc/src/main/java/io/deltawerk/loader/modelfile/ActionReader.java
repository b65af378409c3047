package io.deltawerk.loader.modelfile;

import io.deltawerk.client.chain.ChainStep;
import io.deltawerk.client.http.Coded;
import io.deltawerk.client.warehouse.FileKind;
import io.deltawerk.client.warehouse.FileLoad;
import io.deltawerk.loader.chain.Action;
import io.deltawerk.loader.chain.Action.Work;
import io.deltawerk.loader.chain.Decision;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Destination;
import io.deltawerk.loader.model.Extractor;
import io.deltawerk.loader.model.Flow;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.model.Target;
import io.deltawerk.schemas.catalog.Catalog;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what a step of a chain does, and resolves the names in it. */
final class ActionReader {
    private static final String MASTER_DATA = "master-data";
    private static final List<String> OF_FILES = List.of("file", "as", "decimal", "dates", "encoding", "amounts");
    private static final List<String> OF_EVERY_STEP = List.of("after", "join", "retries", "retry-after", "timeout");
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(Work.Kind.values()).map(Work.Kind::code),
                    Stream.of("chain", "command", "decide", "wait-for", "approval", "raise"))
            .toList();

    private final Design design;
    private final Catalog catalog;
    private final Path folder;
    private final UnaryOperator<String> chains;

    /** Paths and commands are relative to {@code folder}. */
    ActionReader(Design design, Catalog catalog, Path folder, UnaryOperator<String> chains) {
        this.design = design;
        this.catalog = catalog;
        this.folder = folder;
        this.chains = chains;
    }

    Action read(Node step, Set<String> earlierSteps) {
        List<String> keys = KEYS.stream().filter(step::has).toList();
        if (keys.size() != 1) {
            throw step.fault("A step does one thing. Give '%s' exactly one of: %s."
                    .formatted(step.key(), String.join(", ", KEYS)));
        }
        String key = keys.get(0);
        List<String> options = optionsOf(key, step);
        step.refuse(
                "'%s'".formatted(key),
                step.children().stream()
                        .map(Node::key)
                        .filter(other ->
                                !other.equals(key) && !options.contains(other) && !OF_EVERY_STEP.contains(other))
                        .toList());
        Node value = step.get(key);
        return value.at(() -> switch (key) {
            case "chain" -> new Action.Subchain(chains.apply(value.text()));
            case "command" -> command(step, value);
            case "decide" -> decision(value, earlierSteps);
            case "wait-for" -> new Action.AwaitFile(path(value));
            case "approval" -> new Action.Approval(value.text());
            case "raise" -> new Action.Raise(value.object());
            default -> step.has("file") ? fileWork(step, value) : work(Coded.of(Work.Kind.class, key), step);
        });
    }

    private static List<String> optionsOf(String key, Node step) {
        return switch (key) {
            case "load" ->
                Stream.concat(step.has("file") ? OF_FILES.stream() : Stream.of("full"), Stream.of("where", "source"))
                        .toList();
            case "repair" -> List.of("where", "source");
            case "reconcile" -> List.of("where");
            case "cleanup", "compress" -> List.of("older-than");
            case "command" -> List.of("exit", "output-has", "output-lacks");
            default -> List.of();
        };
    }

    private Action work(Work.Kind kind, Node step) {
        if (kind == Work.Kind.LOAD && step.has("where") && !step.is("full", "true")) {
            throw step.get("where")
                    .fault("A delta follows the selections of its inits. Add 'full: true', or remove 'where'.");
        }
        List<String> names = step.oneOrMore(kind.code()).stream()
                .flatMap(name -> name.at(() -> resolve(kind, name.text())).stream())
                .distinct()
                .toList();
        return new Work(
                kind,
                names,
                step.is("full", "true"),
                step.texts("where"),
                step.text("source"),
                (kind == Work.Kind.CLEANUP
                        ? step.get("older-than").asTime()
                        : step.time("older-than").orElse(null)));
    }

    private List<String> resolve(Work.Kind kind, String name) {
        boolean all = name.equalsIgnoreCase(Work.ALL);
        return switch (kind) {
            case COLLECT ->
                all || name.equalsIgnoreCase(MASTER_DATA)
                        ? loadable(name).stream()
                                .filter(Extractor::isOwn)
                                .map(each -> each.dataSource().application())
                                .toList()
                        : List.of(catalog.entry(name).id());
            case LOAD, REPAIR -> loadable(name).stream().map(Extractor::name).toList();
            case DTP -> List.of(design.route(name).name());
            case ACTIVATE ->
                List.of(Catalog.named(
                                "standard DSO",
                                name,
                                design.targets().stream()
                                        .filter(Target::isStandardDso)
                                        .toList(),
                                Target::name)
                        .name());
            case CHANGERUN ->
                List.of(
                        all
                                ? Work.ALL
                                : Catalog.named(
                                        "InfoObject with master data",
                                        name,
                                        List.copyOf(design.masterData().keySet()),
                                        Function.identity()));
            case ROLLUP, COMPRESS -> cubes(name).stream().map(Target::name).toList();
            case CLEANUP, RECONCILE -> List.of(all ? Work.ALL : design.exactName(name));
            case HUB ->
                List.of(Catalog.named("destination", name, design.reporting().destinations(), Destination::name)
                        .name());
        };
    }

    /** A DataSource; or those that a load can fetch, of an application, of master data, or of the whole model. */
    private List<Extractor> loadable(String name) {
        Predicate<Extractor> wanted;
        if (name.equalsIgnoreCase(Work.ALL)) {
            wanted = extractor -> true;
        } else if (name.equalsIgnoreCase(MASTER_DATA)) {
            wanted = extractor -> design.flowsOf(Origin.own(extractor.name())).stream()
                    .anyMatch(flow -> flow.target().isModifiedMasterData(design));
        } else if (isApplication(name)) {
            wanted = extractor -> extractor.dataSource().application().equalsIgnoreCase(name);
        } else {
            Extractor named = design.extractor(name);
            design.checkLoads(named.name());
            return List.of(named);
        }
        Set<String> loadTests = catalog.only(Catalog.Presence.IN_LOAD_TESTS).entries().stream()
                .map(Catalog.Entry::id)
                .collect(Collectors.toSet());
        return design.extractors().stream()
                .filter(each ->
                        each.isOwn() || (each.source() != null && !each.source().equals(Origin.DIRECT)))
                .filter(each -> design.loads(each.name())
                        && !loadTests.contains(each.dataSource().application()))
                .filter(wanted)
                .toList();
    }

    /** A cube, those that an application feeds, or all. */
    private List<Target> cubes(String name) {
        if (isApplication(name)) {
            return loadable(name).stream()
                    .flatMap(extractor -> design.flowsOf(Origin.own(extractor.name())).stream())
                    .map(Flow::target)
                    .filter(design.cubes()::contains)
                    .toList();
        }
        return name.equalsIgnoreCase(Work.ALL) ? design.cubes() : List.of(design.cube(name));
    }

    private boolean isApplication(String name) {
        return catalog.entries().stream().anyMatch(entry -> entry.id().equalsIgnoreCase(name));
    }

    private Action fileWork(Node step, Node dataSource) {
        if (dataSource.isList()) {
            throw dataSource.fault("A file is of one DataSource. Name that one.");
        }
        String name = design.extractor(dataSource.text()).name();
        design.checkLoads(name);
        return new Action.FileWork(
                name,
                path(step.get("file")),
                new FileLoad(
                        step.find("as")
                                .map(as -> Coded.of(FileKind.class, as.text()))
                                .orElse(null),
                        step.text("source"),
                        step.texts("where"),
                        List.of(),
                        step.text("decimal"),
                        step.text("dates"),
                        step.text("encoding"),
                        step.text("amounts"),
                        false,
                        null));
    }

    private Action command(Node step, Node command) {
        List<String> arguments = command.isList()
                ? command.texts()
                : Stream.concat(Action.SystemCommand.SHELL.stream(), Stream.of(command.text()))
                        .toList();
        List<Integer> exits = step.oneOrMore("exit").stream()
                .map(exit -> new BigDecimal(exit.text()).intValue())
                .toList();
        return new Action.SystemCommand(
                arguments,
                folder.toString(),
                exits.isEmpty() ? List.of(0) : exits,
                step.find("output-has").map(ActionReader::pattern).orElse(null),
                step.find("output-lacks").map(ActionReader::pattern).orElse(null));
    }

    private static String pattern(Node pattern) {
        try {
            return Pattern.compile(pattern.text()).pattern();
        } catch (PatternSyntaxException e) {
            throw pattern.fault("This is no regular expression: %s. Change it.".formatted(e.getDescription()));
        }
    }

    private static Action decision(Node branches, Set<String> earlierSteps) {
        Map<String, String> formulas = new LinkedHashMap<>();
        for (Node branch : branches.children()) {
            if (Set.of(ChainStep.Link.SUCCESS, ChainStep.Link.ERROR, ChainStep.Link.ALWAYS, Action.Decide.OTHERWISE)
                    .contains(branch.keyAsObject())) {
                throw branch.fault("'%s' has a meaning already. Rename the branch.".formatted(branch.key()));
            }
            branch.at(() -> Decision.compile(branch.text(), earlierSteps));
            formulas.put(branch.keyAsObject(), branch.text());
        }
        return new Action.Decide(formulas);
    }

    private String path(Node path) {
        return folder.resolve(path.text()).normalize().toString();
    }
}
