package io.deltawerk.loader.bench;

import io.deltawerk.client.warehouse.BenchSetup;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.load.TargetTables;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.model.ModelReader;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.realtime.Realtime;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.schemas.catalog.Catalog;
import io.deltawerk.schemas.catalog.DataSource;
import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Installs an application and targets for a load test beside the user's own, and removes them without a trace. */
@RestController
@RequestMapping("/api/v1/warehouse/benches/{application}")
final class BenchController {
    private static final String PROBE_ORGANISATION = "PRB";

    private final WarehouseDatabase database;
    private final Catalog catalog;
    private final Model model;
    private final TargetTables tables;
    private final Realtime realtime;
    private final Upstream upstream;

    BenchController(
            WarehouseDatabase database,
            Catalog catalog,
            Model model,
            TargetTables tables,
            Realtime realtime,
            Upstream upstream) {
        this.database = database;
        this.catalog = catalog;
        this.model = model;
        this.tables = tables;
        this.realtime = realtime;
        this.upstream = upstream;
    }

    @Operation(
            summary = "Install ZBENCH or ZWIDE with an empty DSO and cube, in place of what an earlier load test left")
    @PutMapping
    synchronized BenchSetup install(@PathVariable String application) {
        remove(application);
        DataSource dataSource = dataSource(application);
        List<Target> targets = ModelReader.bench(catalog).targetsOf(dataSource);
        String cube = targets.get(1).name();
        upstream.source().install(dataSource.application());
        tables.install(targets);
        database.run(tx -> tx.execute(
                "CREATE INDEX ON %s (matnr) WHERE vkorg = '%s'".formatted(Sql.publicTable(cube), PROBE_ORGANISATION)));
        model.add(targets);
        return new BenchSetup(
                dataSource.application(), dataSource.name(), targets.get(0).name(), cube, PROBE_ORGANISATION);
    }

    @Operation(summary = "Remove a load test's application, topics, targets and requests")
    @DeleteMapping
    synchronized void remove(@PathVariable String application) {
        DataSource dataSource = dataSource(application);
        realtime.stop(dataSource);
        List<Target> targets = ModelReader.bench(catalog).targetsOf(dataSource);
        database.holding(dataSource, () -> {
            model.remove(dataSource);
            database.run(tx -> {
                for (String table : List.of("request", "psa_position", "coverage", "replica")) {
                    tx.defer("DELETE FROM %s WHERE datasource = ?".formatted(table), dataSource.name());
                }
                targets.forEach(target -> TargetTables.drop(tx, target));
            });
            return targets;
        });
        upstream.queue().uninstall(dataSource.application());
    }

    private DataSource dataSource(String application) {
        return catalog.onDemand(application).dataSources().get(0);
    }
}
