package io.deltawerk.loader.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import io.deltawerk.client.http.Provenance;
import io.deltawerk.client.reporting.QueryOrder;
import io.deltawerk.client.reporting.Store;
import io.deltawerk.loader.accelerator.Accelerator;
import io.deltawerk.loader.accelerator.Session;
import io.deltawerk.loader.analysis.Finisher;
import io.deltawerk.loader.analysis.Plan;
import io.deltawerk.loader.cube.Aggregate;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.provider.Dimensions;
import io.deltawerk.loader.table.TableLookups;
import io.deltawerk.loader.transform.Translator;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.Refusal;
import io.deltawerk.schemas.field.Structure;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.jdbc.core.RowCallbackHandler;

/** One query, in one snapshot of the warehouse: it chooses the store, and sends the result. */
final class Answer {
    /** PostgreSQL runs no parallel plan behind a cursor, so the sums of a larger table go through a temporary one. */
    private static final long BYTES_WORTH_WORKERS = 32L << 20;

    /** Takes a result as it comes. */
    interface Reply {
        void send(Structure columns, Provenance provenance, Consumer<Consumer<Object[]>> rows);
    }

    /** What is asked, and of which model. No more than {@code mostRows} are going to be taken. */
    record Question(Design design, Provider provider, QueryOrder order, LocalDate keyDate, long mostRows) {}

    private final Transaction tx;
    private final Question question;
    private final Provider provider;
    private final QueryOrder order;
    private final Dimensions dimensions;
    private final Tables tables;
    private final RunningQueries.Run run;
    private final Reply reply;
    private final List<String> notes = new ArrayList<>();
    private Map<String, Instant> loaded = Map.of();

    Answer(Transaction tx, Question question, Tables tables, RunningQueries.Run run, Reply reply) {
        this.tx = tx;
        this.question = question;
        this.tables = tables;
        this.run = run;
        this.reply = reply;
        provider = question.provider();
        order = question.order();
        dimensions = new Dimensions(question.design(), provider, question.keyDate(), order.language());
    }

    void give(Optional<Accelerator> accelerator) {
        if (order.selectsOnly() && !provider.holdsSums()) {
            giveRows();
            return;
        }
        Plan plan = Plan.of(provider, dimensions, order, Suppliers.memoize(this::translator));
        List<Aggregate> fitting = fittingAggregates(plan);
        begin(Stream.concat(
                plan.masterData().stream().map(Sql::publicTable),
                fitting.stream().map(Aggregate::table)));
        Map.Entry<Aggregate, Long> smallest = fitting.stream()
                .map(aggregate -> Map.entry(aggregate, tx.bytesOf(aggregate.table())))
                .min(Map.Entry.comparingByValue())
                .orElse(null);
        boolean hasSmallAggregate = smallest != null && smallest.getValue() < BYTES_WORTH_WORKERS;
        if (!hasSmallAggregate
                && accelerator.isPresent()
                && allows(Store.ACCELERATOR)
                && giveAccelerated(plan, accelerator.get())) {
            return;
        }
        if (smallest != null) {
            giveAggregate(plan, smallest);
        } else {
            long bytes = storedTables().mapToLong(tx::bytesOf).sum();
            giveSums(plan, Store.FACTS.code(), plan.scan().over(facts(plan.conditions()), List.of()), bytes);
        }
    }

    private void giveRows() {
        Dimensions.Filter filter = dimensions.filter(order.where());
        begin(filter.reads().stream()
                .flatMap(each -> each.joins().stream())
                .map(join -> Sql.publicTable(join.table())));
        Structure all = provider.structure();
        String sql = "SELECT %s FROM %s AS found WHERE %s ORDER BY %s%s"
                .formatted(
                        Sql.names(all.names()),
                        Dimensions.select(facts(order.where()), List.of(), filter.reads(), all.names()),
                        filter.sql(),
                        Sql.names(provider.key()),
                        question.mostRows() == Long.MAX_VALUE ? "" : " LIMIT " + question.mostRows());
        send(all, "rows", sql, rows -> read(sql, row -> rows.accept(Sql.row(row, 1, all))));
    }

    private void giveAggregate(Plan plan, Map.Entry<Aggregate, Long> sized) {
        Aggregate aggregate = sized.getKey();
        giveSums(
                plan,
                "aggregate " + aggregate.name(),
                plan.scan().over(aggregate.table(), aggregate.names()),
                sized.getValue());
    }

    private void giveSums(Plan plan, String store, String scan, long bytes) {
        String scanned = scan;
        if (bytes >= BYTES_WORTH_WORKERS) {
            scanned = "pg_temp.scanned";
            tx.execute("CREATE TEMPORARY TABLE scanned ON COMMIT DROP AS SELECT * FROM %s AS scan".formatted(scan));
        }
        finish(new Finisher(plan, this::read, scanned, this::read), store, scan);
    }

    /** False if it cannot. */
    private boolean giveAccelerated(Plan plan, Accelerator accelerator) {
        Session session;
        try {
            session = accelerator.open(tx, order.from() != null, run::goOn);
        } catch (Refusal e) {
            run.goOn();
            notes.add(e.getMessage());
            return false;
        }
        try (session) {
            String scan = plan.scan().over(Sql.publicTable(provider.name()), List.of());
            run.interruptibly(
                    session::cancel,
                    () -> finish(new Finisher(plan, session, scan, this::read), Store.ACCELERATOR.code(), scan));
        }
        return true;
    }

    private void finish(Finisher finisher, String store, String scan) {
        send(
                finisher.result(),
                store,
                scan.substring(1, scan.length() - 1),
                rows -> finisher.run(run::goOn, run::takeRoom, rows));
    }

    private void send(Structure columns, String store, String sql, Consumer<Consumer<Object[]>> rows) {
        // Once rows have gone out, the reply itself tells of a failure, so it must know the cause.
        reply.send(
                columns,
                new Provenance(loaded, store, notes, sql),
                taker -> run.interruptibly(() -> {}, () -> rows.accept(taker)));
    }

    private List<Aggregate> fittingAggregates(Plan plan) {
        List<Aggregate> fitting = new ArrayList<>();
        for (Aggregate aggregate : provider.table()
                .map(cube -> Aggregate.of(question.design(), cube))
                .orElse(List.of())) {
            List<String> lacking = aggregate.lacks(plan.scan().reads());
            if (!lacking.isEmpty()) {
                notes.add("The aggregate %s lacks %s.".formatted(aggregate.name(), String.join(", ", lacking)));
            } else if (allows(Store.AGGREGATE)) {
                fitting.add(aggregate);
            }
        }
        return fitting;
    }

    /** Locks come before the snapshot, in which a table that has replaced another would look empty. */
    private void begin(Stream<String> more) {
        tx.allowScans();
        String all = Stream.concat(storedTables(), more).distinct().collect(joining(", "));
        if (!all.isEmpty()) {
            tx.execute("LOCK %s IN ACCESS SHARE MODE".formatted(all));
        }
        loaded = Tables.loaded(tx, provider);
    }

    private Stream<String> storedTables() {
        return provider.tables().stream()
                .filter(table -> table.kind() != Target.Kind.DIRECT_ACCESS)
                .map(table -> Sql.publicTable(table.name()));
    }

    private String facts(List<String> where) {
        if (!allows(Store.FACTS)) {
            notes.add("Leave out --from, or see the cube's model.");
            throw Refusal.conflict("Cannot answer from an %s of %s. %s"
                    .formatted(requireNonNull(order.from()).code(), provider.name(), String.join(" ", notes)));
        }
        return tables.of(tx, question.design(), provider, where, question.keyDate());
    }

    private boolean allows(Store store) {
        return order.from() == null || order.from() == store;
    }

    private Translator translator() {
        if (question.design().targets().stream()
                .noneMatch(target -> target.name().equals("tcurr"))) {
            throw Refusal.conflict(
                    "The model has no exchange rates. Save a query with translate() in it, which brings their tables.");
        }
        return new Translator(TableLookups.in(tx, question.design(), question.keyDate()));
    }

    private void read(String sql, RowCallbackHandler rows) {
        tx.stream(sql, List.of(), row -> {
            run.goOn();
            rows.processRow(row);
        });
    }
}
