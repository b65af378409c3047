package io.deltawerk.platform.sql;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.flywaydb.core.Flyway;
import org.springframework.dao.DataAccessException;

/**
 * A service's database. Its own tables lie in a schema named after it and are migrated from {@code db/<schema>}; the
 * tables that users read lie in {@code public}.
 */
public class Database implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 24;
    private static final int MAX_WAITING = 32;
    private static final Duration CONNECT_PATIENCE = Duration.ofSeconds(20);

    private static final Duration LOCK_PATIENCE = Duration.ofMillis(100);
    private static final int LOCK_ATTEMPTS = 120;
    private static final long BYTES_WORTH_TRUNCATING = 1 << 20;

    private final String schema;
    private final HikariDataSource pool;
    private final Map<String, ReentrantLock> localLocks = new ConcurrentHashMap<>();

    protected Database(String schema, String propertyPrefix, DatabaseProperties properties) {
        if (properties.url().isEmpty()) {
            throw Refusal.badInput("Cannot start without a database. Set %s.database.url, .user and .password."
                    .formatted(propertyPrefix));
        }
        this.schema = schema;
        HikariConfig config = new HikariConfig();
        config.setPoolName(schema);
        config.setJdbcUrl(properties.url());
        config.setUsername(properties.user());
        config.setPassword(properties.password());
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        config.setMinimumIdle(1);
        config.setAutoCommit(false);
        config.setConnectionTimeout(CONNECT_PATIENCE.toMillis());
        config.setInitializationFailTimeout(CONNECT_PATIENCE.toMillis());
        config.addDataSourceProperty("currentSchema", schema);
        // Compiling a query costs more than our short ones take.
        // Nearly all statements look rows up by key. A plan made while a table was small would go on scanning it as it
        // grows, and a bitmap scan never marks the index entries of deleted rows, so it would visit them again.
        // With that, one plan serves all values, and planning anew would take longer than running.
        config.addDataSourceProperty(
                "options",
                "-c jit=off -c enable_seqscan=off -c enable_bitmapscan=off -c plan_cache_mode=force_generic_plan");
        // Prepared statements get their results in binary from the first run on: packages would else come as hex.
        config.addDataSourceProperty("prepareThreshold", "-1");
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw unreachable(e);
        }
        Flyway.configure()
                .dataSource(pool)
                .schemas(schema)
                .locations("db/" + schema)
                .load()
                .migrate();
    }

    /** Commits if the work returns, and rolls back if it throws. */
    public final <T> T inTransaction(Function<Transaction, T> work) {
        try (Transaction tx = new Transaction(connect())) {
            T result = work.apply(tx);
            tx.commit();
            return result;
        }
    }

    public final void run(Consumer<Transaction> work) {
        inTransaction(tx -> {
            work.accept(tx);
            return true;
        });
    }

    /** For work that alters tables in use. It never waits long for a lock, as all others would then wait behind it. */
    public final void alterTables(Consumer<Transaction> work) {
        for (int attempt = 1; ; attempt++) {
            try {
                run(tx -> {
                    tx.execute("SET LOCAL lock_timeout = " + LOCK_PATIENCE.toMillis());
                    work.accept(tx);
                });
                return;
            } catch (DataAccessException e) {
                if (!Sql.isLockNotAvailable(e)) {
                    throw e;
                }
                if (attempt == LOCK_ATTEMPTS) {
                    throw new Refusal(
                            Refusal.Reason.UNAVAILABLE,
                            ("Cannot change a table of the %s database: another session keeps using it. End "
                                            + "that one, and try again.")
                                    .formatted(schema),
                            e);
                }
                LockSupport.parkNanos(LOCK_PATIENCE.multipliedBy(4).toNanos());
            }
        }
    }

    /** All that the work reads is of one moment. */
    public final <T> T inSnapshot(Function<Transaction, T> work) {
        return inTransaction(tx -> {
            tx.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            return work.apply(tx);
        });
    }

    /** Runs work that no other thread or instance runs under this name meanwhile. Names nest in one order only. */
    public final <T> T exclusively(String name, Supplier<T> work) {
        // Threads queue here first, so that those who wait do not use up the connections that the work needs.
        ReentrantLock local = localLocks.computeIfAbsent(name, unused -> new ReentrantLock(true));
        // Each also holds a thread of the web server, which the work may need for a call to another service.
        if (local.getQueueLength() >= MAX_WAITING) {
            throw new Refusal(
                    Refusal.Reason.UNAVAILABLE,
                    "Cannot take the call now: %d others wait for the %s. Try again later."
                            .formatted(MAX_WAITING, name));
        }
        local.lock();
        try (Transaction lock = new Transaction(connect())) {
            lock.sql("SELECT pg_advisory_xact_lock(?)")
                    .param((long) (schema + name).hashCode())
                    .query(row -> {});
            return work.get();
        } finally {
            local.unlock();
        }
    }

    /** For a reset. {@code DELETE} is quicker than {@code TRUNCATE} for the few rows of most tests. */
    public static void empty(Transaction tx, List<String> tables) {
        for (String table : tables) {
            long bytes = tx.sql("SELECT pg_total_relation_size(?::regclass)")
                    .param(table)
                    .query(Long.class)
                    .single();
            tx.execute((bytes > BYTES_WORTH_TRUNCATING ? "TRUNCATE %s CASCADE" : "DELETE FROM %s").formatted(table));
        }
    }

    /** Frees the space of deleted rows now, in tables whose rows come and go faster than autovacuum calls. */
    public final void vacuum(String tables) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            statement.execute("VACUUM (SKIP_LOCKED, TRUNCATE false, INDEX_CLEANUP true) " + tables);
        } catch (SQLException e) {
            throw unreachable(e);
        }
    }

    @Override
    public final void close() {
        pool.close();
    }

    /** A prepared statement fails once a column that it returns has another type, so new connections take over. */
    public final void forgetStatements() {
        pool.getHikariPoolMXBean().softEvictConnections();
    }

    /** Ends its session, with whatever that holds. */
    void discard(Connection connection) {
        pool.evictConnection(connection);
    }

    Connection connect() {
        try {
            return pool.getConnection();
        } catch (SQLException e) {
            throw unreachable(e);
        }
    }

    Refusal unreachable(Exception e) {
        return new Refusal(
                Refusal.Reason.UNAVAILABLE,
                "Cannot reach the %s database: %s. Check that PostgreSQL runs, and is not overloaded."
                        .formatted(schema, Problems.cause(e)),
                e);
    }
}
