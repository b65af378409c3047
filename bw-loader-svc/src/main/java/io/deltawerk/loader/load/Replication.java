package io.deltawerk.loader.load;

import io.deltawerk.client.source.History;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.Replica;
import io.deltawerk.loader.model.Replicas;
import io.deltawerk.loader.model.Target;
import io.deltawerk.platform.version.Version;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Follows the source's changes to a DataSource, so that no load ever meets a structure that it does not know. */
@Component
public final class Replication {
    private final WarehouseDatabase database;
    private final Catalog shipped;
    private final Upstream upstream;
    private final Replicas replicas;
    private final Model model;
    private final TargetTables tables;

    Replication(
            WarehouseDatabase database,
            Catalog shipped,
            Upstream upstream,
            Replicas replicas,
            Model model,
            TargetTables tables) {
        this.database = database;
        this.shipped = shipped;
        this.upstream = upstream;
        this.replicas = replicas;
        this.model = model;
        this.tables = tables;
    }

    /** Holds the DataSource's targets, replicates, and does the work. */
    public <T> T holding(DataSource dataSource, Function<Replica, T> work) {
        return database.holding(dataSource, () -> work.apply(replicate(dataSource.name())));
    }

    /** The caller holds the targets. */
    public Replica replicate(String name) {
        History history = upstream.source().history(name);
        Version version = Version.of(shipped.dataSource(name), history.changes());
        DataSource dataSource = version.dataSource();
        LuwCodec codec = replicas.codec(dataSource).alsoReading(version.structures());
        Version stored = replicas.current(name);
        List<Target> known = model.targetsOf(dataSource);
        // The stored version and the one in memory differ after a restore of the warehouse.
        if (!stored.changes().equals(version.changes())
                || known.stream()
                        .anyMatch(target -> !target.dataSource()
                                .structure()
                                .fields()
                                .equals(dataSource.structure().fields()))) {
            List<Target> targets =
                    known.stream().map(target -> on(target, dataSource)).toList();
            tables.adopt(targets, codec, tx -> {
                Replicas.store(tx, version);
                tx.defer(
                        "UPDATE target SET filled = least(filled, ?) WHERE datasource = ?",
                        commonChanges(stored, version),
                        name);
            });
            model.replace(targets);
        }
        return new Replica(version, history, codec);
    }

    private static Target on(Target target, DataSource version) {
        for (String field : target.needs()) {
            if (!version.structure().has(field)) {
                throw Refusal.conflict(
                        ("Cannot load %s: the %s %s needs its field %s, which the source system no longer sends. "
                                        + "Add it again with: deltawerk datasource add %1$s %4$s --backfill")
                                .formatted(version.name(), target.layer(), target.name(), field));
            }
        }
        return target.on(version);
    }

    private static int commonChanges(Version one, Version other) {
        int common = 0;
        while (common < Math.min(one.number(), other.number())
                && one.changes().get(common).equals(other.changes().get(common))) {
            common++;
        }
        return common;
    }
}
