package io.deltawerk.cli.output;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.sheet.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Aligned columns for people. The first rows set the widths, and a later, longer value widens its column. */
final class TableWriter implements RowWriter {

    static final int MEASURED_ROWS = 1000;

    private static final int GAP = 2;

    private final Writer out;
    private final List<List<String>> held = new ArrayList<>();
    private final StringBuilder line = new StringBuilder();
    private List<Column> columns = List.of();
    private int[] widths = {};
    private boolean measuring = true;

    TableWriter(Writer out) {
        this.out = out;
    }

    @Override
    public void start(List<Column> columns) {
        this.columns = columns;
        this.widths = new int[columns.size()];
    }

    @Override
    public void write(List<String> values) throws IOException {
        if (!measuring) {
            print(values);
            return;
        }
        held.add(values);
        if (held.size() == MEASURED_ROWS) {
            release();
        }
    }

    @Override
    public void finish() throws IOException {
        if (measuring) {
            release();
        }
        out.flush();
    }

    private void release() throws IOException {
        measuring = false;
        List<String> headings = columns.stream().map(Column::name).toList();
        held.forEach(this::layOut);
        print(headings);
        List<String> rules = new ArrayList<>();
        for (int width : widths) {
            rules.add("-".repeat(width));
        }
        print(rules);
        for (List<String> values : held) {
            print(values);
        }
        held.clear();
    }

    private void print(List<String> values) throws IOException {
        layOut(values);
        out.append(line);
    }

    /** Fills {@link #line}, widening the columns where needed. */
    private void layOut(List<String> values) {
        line.setLength(0);
        int blanks = 0;
        for (int i = 0; i < values.size(); i++) {
            String cell = Printable.cell(values.get(i));
            int width = Printable.width(cell);
            widths[i] = Math.max(widths[i], width);
            int before = columns.get(i).type() == Column.Type.NUMBER ? widths[i] - width : 0;
            blanks += before;
            if (!cell.isEmpty()) {
                line.append(" ".repeat(blanks)).append(cell);
                blanks = 0;
            }
            blanks += widths[i] - width - before + GAP;
        }
        line.append('\n');
    }
}
