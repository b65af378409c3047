package io.deltawerk.loader.query;

import static java.util.Objects.requireNonNull;

import io.deltawerk.loader.cube.Archives;
import io.deltawerk.loader.cube.CubeTable;
import io.deltawerk.loader.install.TableDefinitions;
import io.deltawerk.loader.load.Passages;
import io.deltawerk.loader.model.Design;
import io.deltawerk.loader.model.Provider;
import io.deltawerk.loader.model.Target;
import io.deltawerk.loader.sources.LiveRows;
import io.deltawerk.loader.table.ChangeLog;
import io.deltawerk.loader.table.Slot;
import io.deltawerk.platform.selection.Selection;
import io.deltawerk.platform.sql.Sql;
import io.deltawerk.platform.sql.Transaction;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** The tables that a query reads in the warehouse: with their archives, or for direct access filled from the source. */
@Component
final class Tables {
    private final Archives archives;
    private final LiveRows live;
    private final Passages passages;

    Tables(Archives archives, LiveRows live, Passages passages) {
        this.archives = archives;
        this.live = live;
        this.passages = passages;
    }

    /** SQL for at least those rows of a provider that meet the conditions. */
    String of(Transaction tx, Design design, Provider provider, List<String> where, LocalDate keyDate) {
        List<String> own = provider.table().isPresent() ? where : List.of();
        return provider.relation()
                .sql(
                        table -> switch (table.kind()) {
                            case CUBE -> archives.factsOf(tx, table, own);
                            case DIRECT_ACCESS -> readSources(tx, design, table, own);
                            default -> Sql.publicTable(table.name());
                        },
                        Sql.literal(keyDate));
    }

    /** When the newest request of each ended. */
    static Map<String, Instant> loaded(Transaction tx, Provider provider) {
        Map<String, Instant> ends = new TreeMap<>();
        tx.sql("""
                SELECT name, ended_at FROM unnest(?::text[]) AS name, LATERAL (
                    SELECT ended_at FROM request WHERE target = name AND status = 'GREEN'
                        ORDER BY id DESC LIMIT 1) AS newest
                """)
                .param(provider.tables().stream().map(Target::name).toArray(String[]::new))
                .query(row -> {
                    ends.put(row.getString("name"), requireNonNull(Sql.instant(row, "ended_at")));
                });
        return ends;
    }

    private String readSources(Transaction tx, Design design, Target cube, List<String> where) {
        String table = "pg_temp.facts";
        TableDefinitions.createTemporary(tx, table, cube);
        CubeTable facts = new CubeTable(cube, new Slot(table, 0), archives);
        design.routes().stream()
                .filter(route -> route.target().equals(cube))
                .forEach(route -> live.read(
                        design.extractor(route.input().name()),
                        Selection.widened(where, route.selectable()),
                        rows -> facts.write(tx, 0, passages.reading(tx, route, rows), ChangeLog.discarding())));
        return table;
    }
}
