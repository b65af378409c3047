package io.deltawerk.loader.install;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.warehouse.ModelPlan;
import io.deltawerk.loader.LoaderProperties;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Origin;
import io.deltawerk.loader.model.Replicas;
import io.deltawerk.loader.modelfile.ModelFiles;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps the running model and the warehouse's tables in line with the model's files. */
@Component
public final class Deployment {
    private static final String APPLY = "model apply";

    private final WarehouseDatabase database;
    private final Replicas replicas;
    private final Archives archives;
    private final Model model;
    private final @Nullable String folder;
    private ModelFiles files;
    private Set<String> benches = Set.of();
    private Set<String> content;

    Deployment(
            WarehouseDatabase database,
            Replicas replicas,
            Model model,
            Archives archives,
            LoaderProperties properties) {
        this.archives = archives;
        this.database = database;
        this.replicas = replicas;
        this.model = model;
        folder = properties.model();
        content = Set.copyOf(database.inTransaction(tx -> tx.sql("SELECT name FROM content")
                .query((row, n) -> row.getString(1))
                .list()));
        files = read();
        install(design(files, content, benches, replicas.catalog()), properties.drop(), "up", true, tx -> {});
    }

    /** Reads the folder again, and changes nothing. */
    public ModelPlan plan(List<String> drops) {
        ModelFiles newer = read();
        Design design;
        synchronized (this) {
            design = design(newer, content, benches, replicas.catalog());
        }
        return database.inTransaction(tx -> {
            Plan plan = new Plan(drops);
            new Planner(tx, design, plan, archives, replicas.hiddenFields(tx, design)).plan();
            plan.refuseNeedlessDrops();
            return plan.describe();
        });
    }

    /** Waits for the loads under way. All of it takes effect, or nothing. */
    public ModelPlan apply(List<String> drops) {
        ModelFiles newer = read();
        return database.holdingAll(() -> {
            synchronized (this) {
                ModelPlan done =
                        install(design(newer, content, benches, replicas.catalog()), drops, APPLY, true, tx -> {});
                files = newer;
                return done;
            }
        });
    }

    public synchronized Set<String> content() {
        return content;
    }

    /**
     * Adds shipped models to the running one, or takes them out. Targets that leave keep their tables unless dropped.
     */
    public ModelPlan setContent(List<String> names, boolean wanted, List<String> drops) {
        return database.holdingAll(() -> {
            synchronized (this) {
                Set<String> after = Stream.concat(content.stream(), names.stream())
                        .filter(each -> wanted || !names.contains(each))
                        .collect(Collectors.toSet());
                ModelPlan done = install(
                        design(files, after, benches, replicas.catalog()),
                        drops,
                        "content %s %s".formatted(wanted ? "install" : "remove", String.join(" ", names)),
                        true,
                        tx -> {
                            tx.defer("DELETE FROM content");
                            tx.defer("INSERT INTO content SELECT unnest(?::text[])", (Object)
                                    after.toArray(String[]::new));
                        });
                content = after;
                return done;
            }
        });
    }

    /** Adds a load test's targets to the model, or takes them out with their data. */
    public void setBench(String application, boolean wanted, List<String> drops, Consumer<Transaction> alongside) {
        database.holdingAll(() -> {
            synchronized (this) {
                Set<String> after = Stream.concat(benches.stream(), Stream.of(application))
                        .filter(each -> wanted || !each.equals(application))
                        .collect(Collectors.toSet());
                ModelPlan done =
                        install(design(files, content, after, replicas.catalog()), drops, APPLY, false, alongside);
                benches = after;
                return done;
            }
        });
    }

    /**
     * Takes another version of a DataSource. {@code alongside} commits with the tables' columns. The caller holds it.
     */
    public synchronized void follow(DataSource version, Consumer<Transaction> alongside) {
        Catalog catalog = replicas.catalog().with(each -> each.name().equals(version.name()) ? version : each);
        install(design(files, content, benches, catalog), List.of(), APPLY, false, alongside);
    }

    /** Gives a source flows of its own. The caller holds its DataSource. */
    public synchronized void add(Origin origin) {
        if (!model.origins().contains(origin)) {
            install(
                    model.design(),
                    List.of(),
                    APPLY,
                    false,
                    tx -> tx.defer("INSERT INTO origin (name) VALUES (?) ON CONFLICT DO NOTHING", origin.name()));
        }
    }

    /** Forgets the sources that have brought nothing, or only the one that is given. The caller holds them. */
    public synchronized void forgetIfEmpty(@Nullable Origin only) {
        List<String> empty = database
                .inTransaction(tx -> tx.sql("SELECT name FROM origin WHERE numbers = '{}'")
                        .query((row, n) -> row.getString(1))
                        .list())
                .stream()
                .filter(name -> only == null || only.name().equals(name))
                .toList();
        if (!empty.isEmpty()) {
            install(model.design(), List.of(), APPLY, false, tx -> {
                for (String sql : List.of("request WHERE origin", "flow WHERE origin", "origin WHERE name")) {
                    tx.defer("DELETE FROM " + sql + " = ANY (?)", (Object) empty.toArray(String[]::new));
                }
            });
        }
    }

    /** Makes what follows from the targets anew, where its record says so. The caller holds all. */
    public synchronized void rederive() {
        install(model.design(), List.of(), APPLY, false, tx -> {});
    }

    private ModelFiles read() {
        return folder == null || folder.isEmpty() ? ModelFiles.shipped("sales") : ModelFiles.read(Path.of(folder));
    }

    private static Design design(ModelFiles own, Set<String> content, Set<String> benches, Catalog catalog) {
        ModelFiles withContent = content.stream()
                .sorted()
                .flatMap(name -> Content.named(name).models().stream())
                .map(ModelFiles::shipped)
                .reduce(own, ModelFiles::over);
        return benches.stream()
                .map(ModelFiles::shipped)
                .reduce(withContent, ModelFiles::with)
                .design(catalog.only(
                        entry -> entry.presence() != Catalog.Presence.IN_LOAD_TESTS || benches.contains(entry.id())));
    }

    private ModelPlan install(
            Design design, List<String> drops, String command, boolean dropsMustFit, Consumer<Transaction> first) {
        AtomicReference<List<Origin>> origins = new AtomicReference<>();
        AtomicReference<ModelPlan> done = new AtomicReference<>();
        database.exclusively("installation", () -> {
            database.alterTables(tx -> {
                first.accept(tx);
                Plan plan = new Plan(drops);
                origins.set(new Planner(tx, design, plan, archives, replicas.hiddenFields(tx, design)).plan());
                if (dropsMustFit) {
                    plan.refuseNeedlessDrops();
                }
                plan.carryOut(tx, command);
                done.set(plan.describe());
            });
            return design;
        });
        if (!requireNonNull(done.get()).steps().isEmpty()) {
            database.forgetStatements();
        }
        model.set(design, requireNonNull(origins.get()));
        return requireNonNull(done.get());
    }
}
