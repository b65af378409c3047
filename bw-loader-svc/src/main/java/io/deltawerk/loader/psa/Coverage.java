package io.deltawerk.loader.psa;

import io.deltawerk.client.queue.Init;
import io.deltawerk.client.source.Cut;
import io.deltawerk.client.source.SetupOrder;
import io.deltawerk.loader.request.Numbers;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Json;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import io.deltawerk.schemas.field.Structure;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Which of a DataSource's rows the warehouse holds. Once there is an init, its delta keeps those of full loads current
 * too: a row that moved from them into an init would else be in a cube twice.
 *
 * @param fulls the selections of full loads, which may overlap any other
 */
public record Coverage(List<Init> inits, List<Init> fulls) {
    public static final Coverage NONE = new Coverage(List.of(), List.of());

    public static Coverage of(Transaction tx, String dataSource) {
        return tx.sql("SELECT coverage FROM coverage WHERE datasource = ?")
                .param(dataSource)
                .query((row, n) -> Json.read(row, "coverage", Coverage.class))
                .optional()
                .orElse(NONE);
    }

    /** The snapshots that brought these rows, whether or not the PSA still has them. */
    public static Numbers snapshots(Transaction tx, String dataSource) {
        return tx.sql("SELECT numbers FROM coverage WHERE datasource = ?")
                .param(dataSource)
                .query((row, n) -> Numbers.ofStored(Sql.longs(row, "numbers")))
                .optional()
                .orElse(Numbers.NONE);
    }

    public boolean hasDelta() {
        return !inits.isEmpty();
    }

    public boolean holdsNothing() {
        return inits.isEmpty() && fulls.isEmpty();
    }

    public List<Init> scope() {
        return Stream.concat(inits.stream(), fulls.stream()).toList();
    }

    public SetupOrder rows() {
        return new SetupOrder(scope().stream().map(Init::where).distinct().toList());
    }

    public Coverage withInit(Init init) {
        return new Coverage(Stream.concat(inits.stream(), Stream.of(init)).toList(), fulls);
    }

    /** Whether one of its selections has all these rows. */
    public boolean covers(List<String> where, Structure structure) {
        Selection rows = Selection.parse(where, structure);
        return scope().stream()
                .anyMatch(held -> Selection.parse(held.where(), structure).covers(rows));
    }

    public Coverage withFull(Init full, Structure structure) {
        return covers(full.where(), structure)
                ? this
                : new Coverage(
                        inits, Stream.concat(fulls.stream(), Stream.of(full)).toList());
    }

    /** The same selections, with their deltas beginning after another cut. */
    Coverage after(Cut cut) {
        UnaryOperator<List<Init>> moved =
                all -> all.stream().map(each -> new Init(each.where(), cut)).toList();
        return new Coverage(moved.apply(inits), moved.apply(fulls));
    }

    void store(Transaction tx, String dataSource, Numbers snapshot) {
        tx.defer(
                "INSERT INTO coverage VALUES (?, ?, ?) ON CONFLICT (datasource) DO UPDATE SET "
                        + "coverage = excluded.coverage, numbers = excluded.numbers",
                dataSource,
                Json.of(this),
                snapshots(tx, dataSource).plus(snapshot).toStored());
    }
}
