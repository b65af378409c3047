package io.deltawerk.loader.accelerator;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import io.deltawerk.loader.WarehouseDatabase;
import io.deltawerk.loader.WarehouseFolder;
import io.deltawerk.loader.analysis.Finisher;
import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.model.Target;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.platform.web.Problems;
import io.deltawerk.platform.work.Futures;
import io.deltawerk.platform.work.Worker;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Structure;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one cube's copy current. DuckDB commits first and the warehouse second, both with a new token, so after a
 * failure in between the tokens differ and the copy is built again.
 */
public final class Accelerator implements AutoCloseable {
    private static final Duration LOOKS_EVERY = Duration.ofSeconds(2);
    private static final Duration WORTH_WAITING = Duration.ofSeconds(2);
    private static final long CHANGES_WORTH_A_VACUUM = 10_000;

    private final WarehouseDatabase database;
    private final WarehouseFolder folder;
    private final Archives archives;
    private final Worker worker;
    private volatile Supply supply;
    private volatile @Nullable Columns columns;
    private volatile Columns.State state = Columns.State.EMPTY;
    private volatile boolean isBuilding;
    private boolean needsWidth;
    private long unvacuumed;

    Accelerator(WarehouseDatabase database, WarehouseFolder folder, Archives archives, Supply supply) {
        this.database = database;
        this.folder = folder;
        this.archives = archives;
        this.supply = supply;
        worker = new Worker("accelerator of " + supply.cube().name(), this::pass);
    }

    void start() {
        worker.start();
    }

    void follow(Supply newer) {
        supply = newer;
        worker.wakeWithin(Duration.ZERO);
    }

    /** Why it does not keep up; null if it does. */
    public @Nullable String problem() {
        return worker.problem();
    }

    /**
     * A session that has at least all that the transaction sees, and the same master data. Refuses if that would take
     * long, unless it {@code insists}; then it waits for as long as {@code goOn} returns.
     */
    public Session open(Transaction tx, boolean insists, Runnable goOn) {
        Supply.Standing seen = supply.standing(tx);
        if (!isCurrent(seen)) {
            if (isBuilding && !insists) {
                throw unavailable("it is being built");
            }
            await(worker.passNow(), insists, goOn);
        }
        try {
            Session session = session();
            if (!insists && !session.state().activated().equals(seen.activated())) {
                session.close();
                throw unavailable("a change run has just ended");
            }
            return session;
        } catch (SQLException e) {
            throw unavailable(Problems.cause(e));
        }
    }

    /** The characteristics by which its sums differ from those of the facts. */
    public synchronized List<String> differences() {
        return catchUp(tx -> {
            Target cube = supply.cube();
            String facts = archives.factsOf(tx, cube, List.of());
            try (Session session = session()) {
                return cube.key().stream()
                        .filter(field -> !digest((sql, rows) -> tx.stream(sql, List.of(), rows), facts, field)
                                .equals(digest(session, Sql.publicTable(cube.name()), field)))
                        .toList();
            } catch (SQLException e) {
                throw unavailable(Problems.cause(e));
            }
        });
    }

    /** Returns when it has all that was committed before the call. */
    public void awaitCurrent() {
        Futures.join(worker.passNow());
    }

    public synchronized void rebuild() {
        state = Columns.State.EMPTY;
        catchUp(tx -> true);
    }

    /** With its file. */
    synchronized void remove() {
        state = Columns.State.EMPTY;
        folder.withScratch("remove an accelerator", unused -> {
            closeColumns();
            Columns.delete(file());
            return true;
        });
    }

    @Override
    public void close() {
        worker.close();
        try {
            closeColumns();
        } catch (SQLException e) {
            throw unavailable(Problems.cause(e));
        }
    }

    private Session session() throws SQLException {
        Columns open = columns;
        if (open == null) {
            throw unavailable("it has just failed");
        }
        return open.session();
    }

    private void pass() {
        if (!isCurrent(database.inTransaction(supply::standing))) {
            catchUp(tx -> true);
        }
        worker.wakeWithin(LOOKS_EVERY);
    }

    private boolean isCurrent(Supply.Standing seen) {
        return continues(seen) && !seen.hasChanges() && seen.activated().equals(state.activated());
    }

    private boolean continues(Supply.Standing seen) {
        return !seen.token().isEmpty()
                && seen.token().equals(state.token())
                && state.definition().equals(supply.definition());
    }

    /** {@code then} sees the warehouse as the copy has it. */
    private synchronized <T> T catchUp(Function<Transaction, T> then) {
        Supply taken = supply;
        try {
            T result = database.inSnapshot(tx -> {
                taken.hold(tx);
                folder.withScratch("update the accelerator of " + taken.cube().name(), csv -> take(tx, taken, csv));
                return then.apply(tx);
            });
            if (unvacuumed >= CHANGES_WORTH_A_VACUUM) {
                unvacuumed = 0;
                database.vacuum(taken.changes() + ", accelerator_due");
            }
            return result;
        } catch (Refusal e) {
            if (needsWidth || e.getCause() == null || !Columns.isOverflow(e.getCause())) {
                throw e;
            }
            needsWidth = true;
            return catchUp(then);
        } finally {
            isBuilding = false;
        }
    }

    private boolean take(Transaction tx, Supply taken, Path csv) throws SQLException, IOException {
        Columns duck = columns;
        if (duck == null) {
            duck = Columns.open(file());
            state = duck.state();
            columns = duck;
        }
        Supply.Standing seen = taken.standing(tx);
        if (isCurrent(seen)) {
            return false;
        }
        Target cube = taken.cube();
        needsWidth |= state.isWide();
        isBuilding = !continues(seen) || needsWidth != state.isWide();
        Columns.State next =
                new Columns.State(UUID.randomUUID().toString(), taken.definition(), seen.activated(), needsWidth);
        duck.execute("BEGIN");
        try {
            unvacuumed += copy(tx, cube, isBuilding ? archives.factsOf(tx, cube, List.of()) : taken.changes(), csv);
            duck.execute(Columns.filling(cube, csv, isBuilding, needsWidth));
            for (Target table : isBuilding || !seen.activated().equals(state.activated())
                    ? taken.masterData()
                    : List.<Target>of()) {
                copy(tx, table, Sql.publicTable(table.name()), csv);
                duck.execute(Columns.filling(table, csv, true, true));
            }
            duck.store(next);
            duck.execute("COMMIT");
            state = next;
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            // This rolls back, and after a fatal error DuckDB must be opened anew.
            state = Columns.State.EMPTY;
            closeColumns();
            throw e;
        }
        taken.confirm(tx, next.token());
        return true;
    }

    private static long copy(Transaction tx, Target table, String from, Path csv) {
        return tx.copyOut(
                "SELECT %s FROM %s AS copied"
                        .formatted(Sql.names(table.structure().names()), from),
                csv);
    }

    private HashCode digest(Finisher.Reader store, String facts, String field) {
        Target cube = supply.cube();
        Structure sums = cube.structure()
                .select(Stream.concat(Stream.of(field), cube.summation().keyFigures().stream())
                        .toList());
        Hasher hasher = Hashing.murmur3_128().newHasher();
        store.read(
                Sql.sums(facts + " AS facts", sums) + " ORDER BY 1",
                row -> hasher.putUnencodedChars(Arrays.toString(Sql.row(row, 1, sums))));
        return hasher.hash();
    }

    private void await(CompletableFuture<Void> pass, boolean insists, Runnable goOn) {
        long end = System.nanoTime() + WORTH_WAITING.toNanos();
        while (insists || (System.nanoTime() - end < 0 && !isBuilding)) {
            goOn.run();
            try {
                Uninterruptibles.getUninterruptibly(pass, Duration.ofMillis(100));
                return;
            } catch (ExecutionException e) {
                throw unavailable(Problems.cause(requireNonNull(e.getCause())));
            } catch (TimeoutException notYet) {
                // Time to look whether the query is still wanted.
            }
        }
        throw unavailable("it is still taking a request");
    }

    private void closeColumns() throws SQLException {
        Columns open = columns;
        columns = null;
        if (open != null) {
            open.close();
        }
    }

    /** DuckDB names a database after its file, and that name must be no schema's. */
    private Path file() throws IOException {
        return folder.rebuildable("accelerators")
                .resolve("cube_" + supply.cube().name() + ".duckdb");
    }

    private static Refusal unavailable(String cause) {
        return new Refusal(Refusal.Reason.UNAVAILABLE, "The accelerator cannot answer: %s.".formatted(cause));
    }
}
