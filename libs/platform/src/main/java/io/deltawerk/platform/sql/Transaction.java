package io.deltawerk.platform.sql;

import io.deltawerk.platform.web.Problems;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Structure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** One database transaction. Threads that share it use it only {@link #inTurn}. */
public final class Transaction implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    private static final int ROWS_PER_FETCH = 2_000;
    private static final int PACKAGES_PER_FETCH = 8;

    private final Connection connection;
    private final JdbcClient jdbc;
    private final List<String> deferred = new ArrayList<>();
    private final List<Object> deferredParameters = new ArrayList<>();

    private final Map<String, Boolean> heldTables = new ConcurrentHashMap<>();

    private boolean isAbandoned;

    Transaction(Connection connection) {
        this.connection = connection;
        this.jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, false));
    }

    public JdbcClient.StatementSpec sql(String sql) {
        sendDeferred();
        return jdbc.sql(sql);
    }

    /** Lets lanes work side by side and still commit as one: each holds the connection only for its statements. */
    public synchronized void inTurn(Consumer<Transaction> statements) {
        statements.accept(this);
    }

    /** Runs a query with arrays of keys in a turn of its own, which is over before the rows are decoded. */
    void lookUp(String sql, Object[] arrays, RowCallbackHandler handler) {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int i = 0; i < arrays.length; i++) {
                query.setObject(i + 1, arrays[i]);
            }
            ResultSet rows;
            synchronized (this) {
                sendDeferred();
                rows = query.executeQuery();
            }
            while (rows.next()) {
                handler.processRow(rows);
            }
        } catch (SQLException e) {
            throw new UncategorizedSQLException("SELECT", sql, e);
        }
    }

    /** Keeps others from altering or rewriting the table. Only the first call takes a turn. */
    void holdLayoutOf(String quotedTable) {
        heldTables.computeIfAbsent(quotedTable, table -> {
            inTurn(tx -> execute("LOCK %s IN ACCESS SHARE MODE".formatted(table)));
            return true;
        });
    }

    public boolean hasPublicTable(String name) {
        return sql("SELECT to_regclass(?) IS NOT NULL")
                .param(Sql.publicTable(name))
                .query(Boolean.class)
                .single();
    }

    /** With its partitions. The table is SQL. */
    public long bytesOf(String table) {
        return sql("""
                SELECT coalesce(sum(pg_relation_size(relid)), pg_relation_size(?::regclass))
                FROM pg_partition_tree(?::regclass)
                """).params(table, table).query(Long.class).single();
    }

    /** Makes a table that lasts until the transaction ends, and returns its name for SQL. */
    public String temporaryTable(Structure structure) {
        String name = Sql.name("temporary " + UUID.randomUUID());
        execute("CREATE TEMPORARY TABLE %s (%s) ON COMMIT DROP".formatted(name, Sql.columnDefinitions(structure)));
        return name;
    }

    /** For a change whose result is not needed. Such changes travel together, with the commit or before a statement. */
    public void defer(String sql, Object... parameters) {
        deferred.add(sql);
        Collections.addAll(deferredParameters, parameters);
    }

    public void sendDeferred() {
        if (!deferred.isEmpty()) {
            JdbcClient.StatementSpec all = jdbc.sql(String.join(";", deferred)).params(deferredParameters);
            deferred.clear();
            deferredParameters.clear();
            all.update();
        }
    }

    public void execute(String sql) {
        sql(sql).update();
    }

    /** For statements that read much of a table. Our connections otherwise insist on indexes. */
    public void allowScans() {
        execute("SET LOCAL enable_seqscan = on; SET LOCAL enable_bitmapscan = on; SET LOCAL "
                + "plan_cache_mode = auto; SET LOCAL work_mem = '32MB'");
    }

    /** Reads a result of any size through a cursor. The handler may use this transaction. */
    public void stream(String sql, List<?> parameters, RowCallbackHandler handler) {
        sql(sql).withFetchSize(ROWS_PER_FETCH).params(parameters).query(handler);
    }

    /** Reads stored packages, a few at a time, and hands on their records. The taker may use this transaction. */
    public void streamPackages(String sql, List<?> parameters, Consumer<byte[]> records) {
        RowCallbackHandler unpack = row -> records.accept(Packages.unpack(row.getBytes(1)));
        sql(sql).withFetchSize(PACKAGES_PER_FETCH).params(parameters).query(unpack);
    }

    /** Sends rows with {@code COPY}. {@code into} is a quoted table name, with or without a column list. */
    void copy(String into, CopyRows rows) {
        sendDeferred();
        String sql = "COPY " + into + " FROM STDIN (FORMAT binary)";
        try (OutputStream out = new PGCopyOutputStream(connection.unwrap(PGConnection.class), sql)) {
            rows.writeTo(out);
        } catch (SQLException e) {
            throw new UncategorizedSQLException("COPY", sql, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a query's rows to a file as CSV, without a header. Returns their number. */
    public long copyOut(String query, Path file) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            sendDeferred();
            return connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (%s) TO STDOUT (FORMAT csv)".formatted(query), out);
        } catch (SQLException e) {
            throw new UncategorizedSQLException("COPY", query, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The other way round. {@code into} is a quoted table name, with or without a column list. */
    public long copyIn(String into, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            sendDeferred();
            return connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY %s FROM STDIN (FORMAT csv)".formatted(into), in);
        } catch (SQLException e) {
            throw new UncategorizedSQLException("COPY", into, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the statement under way. Any thread may call it, while the transaction is open. */
    public void cancel() throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }

    /** Lets it end without a commit, also after a statement has failed. */
    public void abandon() {
        isAbandoned = true;
    }

    void commit() {
        if (isAbandoned) {
            return;
        }
        try {
            defer("COMMIT");
            sendDeferred();
        } catch (DataAccessException e) {
            if (Sql.wasRefused(e)) {
                throw e;
            }
            throw new Refusal(
                    Refusal.Reason.OUTCOME_UNKNOWN,
                    "Cannot tell whether the database committed: %s. Check with: deltawerk status"
                            .formatted(Problems.cause(e)),
                    e);
        }
    }

    /** Rolls back what was not committed. */
    @Override
    public void close() {
        try (Connection closing = connection) {
            closing.rollback();
        } catch (SQLException e) {
            LOG.debug("The connection is gone, and its transaction with it", e);
        }
    }
}
