package io.deltawerk.system;

import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** A copy of one service's database, which comes back while the services run. */
public final class Backup {
    /** A pool checks a connection before use only if that has rested so long. */
    private static final Duration POOL_TRUST = Duration.ofMillis(550);

    private final TestLandscape landscape;
    private final String database;

    private Backup(TestLandscape landscape, String database) {
        this.landscape = landscape;
        this.database = database;
    }

    /** Takes the place of an earlier copy of that database. */
    public static Backup of(TestLandscape landscape, String database) {
        Backup backup = new Backup(landscape, database);
        backup.run(
                "DROP DATABASE IF EXISTS copy_of_%s",
                "ALTER DATABASE %s ALLOW_CONNECTIONS false",
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '%s'",
                "CREATE DATABASE copy_of_%s TEMPLATE %<s OWNER %<s",
                "ALTER DATABASE %s ALLOW_CONNECTIONS true");
        return backup;
    }

    /** Uses the copy up. */
    public void restore() {
        run(
                "ALTER DATABASE %s ALLOW_CONNECTIONS false",
                "DROP DATABASE %s WITH (FORCE)", "ALTER DATABASE copy_of_%s RENAME TO %<s");
    }

    private void run(String... statements) {
        landscape.api().source().flush("11");
        try (Connection connection = DriverManager.getConnection(landscape.jdbc("postgres"));
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql.formatted(database));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        await().pollDelay(POOL_TRUST)
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !landscape.api().warehouse().status().isEmpty());
    }
}
