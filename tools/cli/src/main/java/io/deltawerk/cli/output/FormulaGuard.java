package io.deltawerk.cli.output;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.sheet.RowWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Puts an apostrophe before text that a spreadsheet would run as a formula. Numbers keep their minus. */
final class FormulaGuard implements RowWriter {

    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private final RowWriter rows;
    private List<Column> columns = List.of();
    private long marked;

    FormulaGuard(RowWriter rows) {
        this.rows = rows;
    }

    long marked() {
        return marked;
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        this.columns = columns;
        rows.start(columns);
    }

    @Override
    public void write(List<String> values) throws IOException {
        List<String> safe = new ArrayList<>(values);
        for (int i = 0; i < safe.size(); i++) {
            String value = safe.get(i);
            if (columns.get(i).type() == Column.Type.TEXT
                    && !value.isEmpty()
                    && FORMULA_STARTS.indexOf(value.charAt(0)) >= 0) {
                safe.set(i, "'" + value);
                marked++;
            }
        }
        rows.write(safe);
    }

    @Override
    public void finish() throws IOException {
        rows.finish();
    }
}
