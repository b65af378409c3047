package io.deltawerk.loader.load;

import static java.util.Objects.requireNonNull;

import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.cube.CubeTable;
import io.deltawerk.loader.dso.DsoTable;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The tables of the model's targets, which are made when the service starts. */
@Component
public final class TargetTables {
    private final WarehouseDatabase database;
    private final Map<String, TargetTable> tables = new ConcurrentHashMap<>();

    TargetTables(WarehouseDatabase database, Model model) {
        this.database = database;
        install(model.targets());
    }

    public void install(List<Target> targets) {
        for (Target target : targets) {
            tables.put(
                    target.name(),
                    target instanceof Target.Dso dso
                            ? new DsoTable(database, dso)
                            : new CubeTable((Target.Cube) target));
        }
        database.exclusively(
                "installation",
                () -> database.inTransaction(tx -> {
                    targets.forEach(target -> install(tx, target));
                    return targets;
                }));
    }

    /** Refuses if the name is that of another target, which only a user's own can be. */
    public static void drop(Transaction tx, Target target) {
        String stored = tx.sql("DELETE FROM target WHERE name = ? RETURNING definition")
                .param(target.name())
                .query(String.class)
                .optional()
                .orElse(null);
        if (stored != null && !stored.equals(target.definition())) {
            throw Refusal.conflict(
                    "Cannot run a load test here: it needs the name '%s', which a target of your model has. Use a temporary landscape."
                            .formatted(target.name()));
        }
        if (stored != null) {
            tx.execute("DROP TABLE " + Sql.publicTable(target.name()));
        }
    }

    public TargetTable of(Target target) {
        return requireNonNull(tables.get(target.name()));
    }

    /** A target that has left the model keeps its table, and goes on where it was if it comes back. */
    private void install(Transaction tx, Target target) {
        String stored = tx.sql("SELECT definition FROM target WHERE name = ?")
                .param(target.name())
                .query(String.class)
                .optional()
                .orElse(null);
        if (target.definition().equals(stored)) {
            return;
        }
        if (stored == null && tx.hasPublicTable(target.name())) {
            throw Refusal.conflict("Cannot create the %s '%s': the database has another table of that name. Rename one."
                    .formatted(target.layer(), target.name()));
        }
        if (stored != null && !Applied.of(tx, target.name()).numbers().isEmpty()) {
            throw Refusal.conflict(("Cannot change '%s': it holds data that was loaded as \"%s\". Give the changed "
                            + "target a new name, and the next load fills it.")
                    .formatted(target.name(), stored));
        }
        tx.execute("DROP TABLE IF EXISTS " + Sql.publicTable(target.name()));
        of(target).create(tx);
        tx.sql("""
                INSERT INTO target (name, definition) VALUES (?, ?)
                ON CONFLICT (name) DO UPDATE SET definition = excluded.definition, examined = 0
                """).params(target.name(), target.definition()).update();
    }
}
