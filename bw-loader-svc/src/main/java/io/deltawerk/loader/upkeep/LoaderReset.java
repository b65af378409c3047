package io.deltawerk.loader.upkeep;

import io.deltawerk.client.source.ApplicationState;
import io.deltawerk.loader.Upstream;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.install.ContentInstallation;
import io.deltawerk.loader.install.Deployment;
import io.deltawerk.loader.load.Replication;
import io.deltawerk.loader.model.Model;
import io.deltawerk.loader.realtime.Realtime;
import io.deltawerk.platform.sql.Database;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.testing.TestMode;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Takes the warehouse back to before its first load. The model stays. */
@Component
@Order(TestMode.Resettable.LOADER)
final class LoaderReset implements TestMode.Resettable {
    private final WarehouseDatabase database;
    private final Model model;
    private final Realtime realtime;
    private final Replication replication;
    private final Deployment deployment;
    private final Upstream upstream;
    private final ContentInstallation content;

    LoaderReset(
            WarehouseDatabase database,
            Model model,
            Realtime realtime,
            Replication replication,
            Deployment deployment,
            ContentInstallation content,
            Upstream upstream) {
        this.upstream = upstream;
        this.content = content;
        this.database = database;
        this.model = model;
        this.realtime = realtime;
        this.replication = replication;
        this.deployment = deployment;
    }

    @Override
    public void clear() {
        model.ownDataSources().forEach(realtime::stop);
        database.holdingAll(() -> {
            database.alterTables(tx -> {
                Database.empty(
                        tx,
                        List.of(
                                "archive",
                                "package",
                                "request",
                                "omission",
                                "held",
                                "correction",
                                "receipt",
                                "coverage",
                                "psa_position",
                                "reconciliation",
                                "load_test"));
                Database.empty(
                        tx,
                        tx.sql("SELECT name FROM target")
                                .query((row, n) -> Sql.publicTable(row.getString(1)))
                                .list());
                tx.execute("""
                        UPDATE flow SET (numbers, examined, filled, stale) = (DEFAULT, DEFAULT, DEFAULT, DEFAULT);
                        UPDATE origin SET numbers = DEFAULT;
                        UPDATE target SET (activated, compressed) = (DEFAULT, DEFAULT);
                        UPDATE derived SET definition = '' WHERE kind IN ('aggregate', 'accelerator', 'destination');
                        ALTER TABLE request ALTER id RESTART;
                        ALTER TABLE held ALTER id RESTART
                        """);
            });
            deployment.forgetIfEmpty(null);
            deployment.rederive();
            return true;
        });
    }

    /** Drops the fields that a test had added, and activates what the content needs. */
    @Override
    public void resume() {
        content.activateInstalled();
        List<String> installed = upstream.source().applications().stream()
                .map(ApplicationState::application)
                .toList();
        model.ownDataSources().stream()
                .filter(dataSource -> installed.contains(dataSource.application()))
                .forEach(dataSource -> replication.holding(dataSource, replica -> replica));
    }
}
