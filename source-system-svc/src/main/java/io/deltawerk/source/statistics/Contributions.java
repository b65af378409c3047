package io.deltawerk.source.statistics;

import io.deltawerk.platform.sums.Sums;
import io.deltawerk.schemas.avro.LuwCodec;
import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.delta.Update;
import java.util.ArrayList;
import java.util.List;

/** What V1 leaves for V2: a posting's sums for each statistics table, which are far smaller than its images. */
public final class Contributions {
    private record Table(StatisticsTable statistics, Sums sums, LuwCodec.Encoder encoder) {}

    private final List<Table> tables;

    /** An instance serves one thread. */
    Contributions(List<StatisticsTable> statistics) {
        tables = statistics.stream()
                .map(each -> new Table(each, each.newSums(), each.codec().encoder()))
                .toList();
    }

    public boolean needs(String dataSource) {
        return tables.stream().anyMatch(table -> table.statistics().dataSource().equals(dataSource));
    }

    /** Adds a part for each table whose sums the delta changes. */
    public void add(String dataSource, Delta delta, List<Update.Part> parts) {
        for (Table table : tables) {
            StatisticsTable statistics = table.statistics();
            if (statistics.dataSource().equals(dataSource)) {
                delta.images().forEach(table.sums()::add);
                List<Image> rows = new ArrayList<>();
                table.sums().drain().forEach(row -> rows.add(new Image(RecordMode.NEW, row)));
                if (!rows.isEmpty()) {
                    parts.add(new Update.Part(
                            statistics.name(),
                            statistics.codec().schemaId(),
                            table.encoder().encode(delta.with(rows))));
                }
            }
        }
    }
}
