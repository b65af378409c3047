package io.deltawerk.source.setup;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.source.SetupLog;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Packages;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.version.Version;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.source.SourceDatabase;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Setup tables and their log, as the database holds them. */
@Component
public final class SetupStore {
    private record Stored(long sequence, byte[] bytes) {}

    private final SourceDatabase database;

    SetupStore(SourceDatabase database) {
        this.database = database;
    }

    /** For a DataSource whose delta breaks off, so that no init can go on from them. */
    public static void removeAll(Transaction tx, String dataSource) {
        tx.defer("DELETE FROM setup WHERE datasource = ?", dataSource);
    }

    List<SetupLog> list(String dataSource) {
        return database.inSnapshot(tx -> tx.sql("SELECT * FROM setup WHERE datasource = ? ORDER BY id")
                .param(dataSource)
                .query((row, n) -> new SetupLog(
                        row.getLong("id"),
                        dataSource,
                        row.getString("owner"),
                        Json.read(row, "selection", SetupOrder.class),
                        row.getInt("version"),
                        row.getInt("lanes"),
                        requireNonNull(Sql.instant(row, "started_at")),
                        Sql.instant(row, "ended_at"),
                        lanesOf(tx, row.getLong("id"))))
                .list());
    }

    Optional<SetupLog> find(String dataSource, String owner) {
        return list(dataSource).stream()
                .filter(setup -> setup.owner().equals(owner))
                .findFirst();
    }

    /** An owner has one setup table for each DataSource, so one that a crash left behind goes with the next. */
    void begin(Version version, String owner, SetupOrder rows, int lanes, Instant time) {
        String dataSource = version.dataSource().name();
        database.run(tx -> {
            tx.defer("DELETE FROM setup WHERE datasource = ? AND owner = ?", dataSource, owner);
            tx.defer(
                    "INSERT INTO setup (datasource, owner, selection, version, lanes, started_at) "
                            + "VALUES (?, ?, ?, ?, ?, ?)",
                    dataSource,
                    owner,
                    Json.of(rows),
                    version.number(),
                    lanes,
                    Sql.timestamp(time));
        });
    }

    static void addPackage(Transaction tx, long id, int lane, byte[] record) {
        tx.sql("INSERT INTO setup_package (setup, lane, package) VALUES (?, ?, ?)")
                .params(id, lane, Packages.pack(record))
                .update();
    }

    static void addLane(Transaction tx, long id, SetupLog.Lane lane) {
        tx.defer(
                "INSERT INTO setup_lane VALUES (?, ?, ?, ?, ?, ?)",
                id,
                lane.lane(),
                lane.number(),
                lane.rows(),
                Sql.timestamp(lane.startedAt()),
                Sql.timestamp(lane.endedAt()));
    }

    void end(long id, Instant time) {
        database.run(tx -> tx.defer("UPDATE setup SET ended_at = ? WHERE id = ?", Sql.timestamp(time), id));
    }

    void delete(long id, boolean ofApplication) {
        database.run(tx -> tx.defer(
                "DELETE FROM setup WHERE id = ? AND (owner = ?) = ?", id, SetupLog.APPLICATION, ofApplication));
    }

    /** Each package is read by itself, so that a slow reader holds neither a connection nor a snapshot. */
    void read(long id, int lane, Consumer<byte[]> records) {
        for (Stored next = after(id, lane, 0); next != null; next = after(id, lane, next.sequence())) {
            records.accept(Packages.unpack(next.bytes()));
        }
        if (database.inTransaction(tx -> lanesOf(tx, id)).stream().noneMatch(filled -> filled.lane() == lane)) {
            throw Refusal.conflict(
                    "Cannot read setup table %d: it was deleted or filled anew. Run the command again.".formatted(id));
        }
    }

    private @Nullable Stored after(long id, int lane, long sequence) {
        return database.inTransaction(tx -> tx.sql("""
                        SELECT sequence, package FROM setup_package
                        WHERE setup = ? AND lane = ? AND sequence > ? ORDER BY sequence LIMIT 1
                        """)
                        .params(id, lane, sequence)
                        .query((row, n) -> new Stored(row.getLong(1), row.getBytes(2)))
                        .optional())
                .orElse(null);
    }

    private static List<SetupLog.Lane> lanesOf(Transaction tx, long id) {
        return tx.sql("SELECT * FROM setup_lane WHERE setup = ? ORDER BY lane")
                .param(id)
                .query((row, n) -> new SetupLog.Lane(
                        row.getInt("lane"),
                        row.getLong("number"),
                        row.getLong("rows"),
                        requireNonNull(Sql.instant(row, "started_at")),
                        requireNonNull(Sql.instant(row, "ended_at"))))
                .list();
    }
}
