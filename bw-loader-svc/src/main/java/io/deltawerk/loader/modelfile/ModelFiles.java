package io.deltawerk.loader.modelfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.deltawerk.loader.model.Design;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.catalog.Catalog;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** A model's files as they were when they were read, with its routines compiled. */
public final class ModelFiles {
    private final Path folder;
    private final List<Node> documents;
    private final Set<Node> faulty;
    private final Routines routines;
    private final Faults faults;

    private ModelFiles(Path folder, List<Node> documents, Set<Node> faulty, Routines routines, Faults faults) {
        this.folder = folder;
        this.documents = documents;
        this.faulty = faulty;
        this.routines = routines;
        this.faults = faults;
    }

    /** One that comes with the loader. */
    public static ModelFiles shipped(String name) {
        return new ModelFiles(
                Path.of(""),
                Node.parse(name + ".yaml", new StringReader(shippedText(name))),
                Set.of(),
                Routines.NONE,
                new Faults());
    }

    public static String shippedText(String name) {
        try {
            return new ClassPathResource("/model/%s.yaml".formatted(name.toLowerCase(Locale.ROOT)), ModelFiles.class)
                    .getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads every {@code .yaml}, {@code .yml} and {@code .java} file in and below the folder, but for hidden ones and
     * the applications.
     */
    public static ModelFiles read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw Refusal.badInput("Cannot read the model: %s is no folder. Name the folder that holds its YAML files."
                    .formatted(folder));
        }
        Faults faults = new Faults();
        List<Node> documents = new ArrayList<>();
        try {
            List<Path> files = visibleIn(folder).stream()
                    .filter(path -> !path.startsWith(folder.resolve(Catalog.FOLDER)))
                    .toList();
            for (Path path : named(files, "ya?ml")) {
                documents.addAll(parse(path, faults));
            }
            // All that a file which is no YAML declares would be missed elsewhere.
            faults.refuseIfAny();
            Set<Node> faulty = Collections.newSetFromMap(new IdentityHashMap<>());
            documents.forEach(document -> faulty.addAll(ModelSchema.check(document, faults)));
            return new ModelFiles(
                    folder, documents, faulty, RoutineCompiler.compile(named(files, "java"), faults), faults);
        } catch (IOException | UncheckedIOException e) {
            throw Refusal.badInput(
                    "Cannot read the model in %s: %s. Check the files' permissions.".formatted(folder, e));
        }
    }

    public ModelFiles with(ModelFiles more) {
        return new ModelFiles(
                folder,
                Stream.concat(documents.stream(), more.documents.stream()).toList(),
                faulty,
                routines,
                faults);
    }

    /** With what a shipped model declares and this one does not, so that a user's own version takes its place. */
    public ModelFiles over(ModelFiles shipped) {
        Set<String> taken = names("infoobjects", "dso", "cubes", "dtps", "multiproviders", "infosets", "queries");
        Set<String> chains = names("chains");
        List<Node> rest = shipped.documents.stream()
                .map(document -> document.having(document.children().stream()
                        .map(section -> section.having(section.children().stream()
                                .filter(entry -> !(section.key().equals("chains") ? chains : taken)
                                        .contains(entry.key().toLowerCase(Locale.ROOT)))
                                .toList()))
                        .toList()))
                .toList();
        return with(new ModelFiles(folder, rest, Set.of(), routines, faults));
    }

    /** Refuses with all faults. The catalog has the DataSources of the landscape's own source system. */
    public Design design(Catalog catalog) {
        Faults all = new Faults();
        all.addAll(faults);
        Design design = new DesignReader(this, catalog, all).read();
        all.refuseIfAny();
        if (design.targets().isEmpty() && design.sources().isEmpty()) {
            throw Refusal.badInput("Cannot use the model in %s: it has no DSO and no cube. Add a .yaml file with one."
                    .formatted(folder));
        }
        return design;
    }

    Path folder() {
        return folder;
    }

    Routines routines() {
        return routines;
    }

    /** The entries of one section, from all files. */
    List<Node> entries(String section) {
        return documents.stream()
                .flatMap(document -> document.find(section).stream())
                .filter(Node::isMap)
                .flatMap(entries -> entries.children().stream())
                .toList();
    }

    /** Passes an entry on, unless its form is wrong. */
    Node wellFormed(Node entry) {
        if (faulty.contains(entry)) {
            throw Fault.following();
        }
        return entry;
    }

    private Set<String> names(String... sections) {
        return Stream.of(sections)
                .flatMap(section -> entries(section).stream())
                .map(entry -> entry.key().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    private static List<Path> visibleIn(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.filter(each -> !each.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList()) {
                files.addAll(Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? visibleIn(path) : List.of(path));
            }
        }
        return files;
    }

    private static List<Path> named(List<Path> files, String ending) {
        return files.stream()
                .filter(path -> path.getFileName().toString().matches("(?i).*\\." + ending))
                .toList();
    }

    private static List<Node> parse(Path path, Faults faults) throws IOException {
        try {
            return Node.parse(path.toString(), new StringReader(Files.readString(path))).stream()
                    .filter(document ->
                            !document.children().isEmpty() || !document.text().isEmpty())
                    .toList();
        } catch (CharacterCodingException e) {
            faults.add(new Fault(path.toString(), 1, "The file is not UTF-8 text. Save it as that."));
        } catch (Fault fault) {
            faults.add(fault);
        }
        return List.of();
    }
}
