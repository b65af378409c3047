package io.deltawerk.loader.load;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.source.FieldSpec;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.cube.CubeTable;
import io.deltawerk.loader.dso.DsoTable;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Replicas;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.request.Applied;
import io.deltawerk.loader.table.TargetTable;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.version.Version;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The tables of the model's targets, which are made when the service starts. */
@Component
public final class TargetTables {
    /** The DataSource's fields when a table was made or last altered. */
    private record Layout(List<FieldSpec> fields) {
        static String of(Target target) {
            return Json.of(new Layout(target.dataSource().structure().fields().stream()
                    .map(field -> Version.toSpec(field, null))
                    .toList()));
        }
    }

    private final WarehouseDatabase database;
    private final Replicas replicas;
    private final Map<String, TargetTable> tables = new ConcurrentHashMap<>();

    TargetTables(WarehouseDatabase database, Model model, Replicas replicas) {
        this.database = database;
        this.replicas = replicas;
        install(model.targets());
    }

    public void install(List<Target> targets) {
        targets.forEach(target -> tables.put(target.name(), tableOf(target, replicas.codec(target.dataSource()))));
        database.exclusively("installation", () -> {
            database.alterTables(tx -> targets.forEach(target -> install(tx, target)));
            return targets;
        });
    }

    /** Takes the targets for another version of their DataSource. {@code alongside} commits with their columns. */
    void adopt(List<Target> targets, LuwCodec codec, Consumer<Transaction> alongside) {
        Map<String, TargetTable> newer =
                targets.stream().collect(Collectors.toMap(Target::name, target -> tableOf(target, codec)));
        database.alterTables(tx -> {
            targets.forEach(target -> adopt(tx, target, requireNonNull(newer.get(target.name()))));
            alongside.accept(tx);
        });
        tables.putAll(newer);
    }

    /** Refuses if the name is that of another target, which only a user's own can be. */
    public static void drop(Transaction tx, Target target) {
        String stored = tx.sql("DELETE FROM target WHERE name = ? RETURNING definition")
                .param(target.name())
                .query(String.class)
                .optional()
                .orElse(null);
        if (stored != null && !stored.equals(target.definition())) {
            throw Refusal.conflict(("Cannot run a load test here: it needs the name '%s', which a target of your "
                            + "model has. Use a temporary landscape.")
                    .formatted(target.name()));
        }
        if (stored != null) {
            tx.execute("DROP TABLE " + Sql.publicTable(target.name()));
        }
    }

    public TargetTable of(Target target) {
        return requireNonNull(tables.get(target.name()));
    }

    private TargetTable tableOf(Target target, LuwCodec codec) {
        return target instanceof Target.Dso dso
                ? new DsoTable(database, dso, codec)
                : new CubeTable((Target.Cube) target, codec);
    }

    private static void adopt(Transaction tx, Target target, TargetTable table) {
        Layout earlier = tx.sql("SELECT layout FROM target WHERE name = ?")
                .param(target.name())
                .query((row, n) -> Json.read(row, "layout", Layout.class))
                .single();
        table.adopt(
                tx,
                new Structure(earlier.fields().stream().map(Version::toField).toList()));
        tx.defer("UPDATE target SET layout = ? WHERE name = ?", Layout.of(target), target.name());
    }

    /** A target that has left the model keeps its table, and goes on where it was if it comes back. */
    private void install(Transaction tx, Target target) {
        String stored = tx.sql("SELECT definition FROM target WHERE name = ?")
                .param(target.name())
                .query(String.class)
                .optional()
                .orElse(null);
        if (target.definition().equals(stored)) {
            adopt(tx, target, of(target));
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
        tx.defer("DELETE FROM target WHERE name = ?", target.name());
        tx.defer(
                "INSERT INTO target (name, datasource, definition, layout) VALUES (?, ?, ?, ?)",
                target.name(),
                target.dataSource().name(),
                target.definition(),
                Layout.of(target));
    }
}
