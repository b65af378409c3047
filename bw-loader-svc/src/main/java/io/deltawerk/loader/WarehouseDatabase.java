package io.deltawerk.loader;

import io.deltawerk.platform.sql.Database;
import io.deltawerk.schemas.catalog.DataSource;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The loader's database. */
@Component
public final class WarehouseDatabase extends Database {
    WarehouseDatabase(LoaderProperties properties) {
        super("warehouse", LoaderProperties.PREFIX, properties.database());
    }

    /** Loads, deletions and reconciliations of one DataSource's targets take turns. */
    public <T> T holding(DataSource dataSource, Supplier<T> work) {
        return besideRealtime(dataSource, () -> {
            // This waits for a real-time batch under way, and makes the next one step back.
            run(tx -> tx.sql("UPDATE psa_position SET turn = turn + 1 WHERE datasource = ?")
                    .param(dataSource.name())
                    .update());
            return work.get();
        });
    }

    /** Takes its turn with those, and lets real-time loading go on. */
    public <T> T besideRealtime(DataSource dataSource, Supplier<T> work) {
        return exclusively("targets of " + dataSource.name(), work);
    }
}
