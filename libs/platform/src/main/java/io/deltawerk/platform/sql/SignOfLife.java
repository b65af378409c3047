package io.deltawerk.platform.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells other instances that this one lives: a lock of its database session, which PostgreSQL gives up when the
 * process dies. It needs no heartbeat, and no clocks that agree. Not for several threads.
 */
public final class SignOfLife implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 5;

    private final Database database;
    private final long id = ThreadLocalRandom.current().nextLong();
    private @Nullable Connection session;

    public SignOfLife(Database database) {
        this.database = database;
    }

    public static boolean isShown(Transaction tx, long id) {
        return !tx.sql("SELECT pg_try_advisory_xact_lock_shared(?)")
                .param(id)
                .query(Boolean.class)
                .single();
    }

    public long id() {
        return id;
    }

    /** Also after the connection was lost. */
    public void show() {
        try {
            if (session != null && session.isValid(PATIENCE_SECONDS)) {
                return;
            }
            close();
            session = database.connect();
            session.setAutoCommit(true);
            // A machine that vanishes closes no connection, and by default would be missed after two hours.
            execute(
                    session,
                    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;"
                            + "SELECT pg_advisory_lock(%d)".formatted(id));
        } catch (SQLException e) {
            close();
            throw database.unreachable(e);
        }
    }

    /** It can be shown again. */
    @Override
    public void close() {
        Connection shown = session;
        session = null;
        if (shown != null) {
            database.discard(shown);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
