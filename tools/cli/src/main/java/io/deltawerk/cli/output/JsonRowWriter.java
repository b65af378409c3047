package io.deltawerk.cli.output;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.sheet.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/** One object to a line, in an array or as JSON Lines. Numbers keep all their digits; no date is null. */
final class JsonRowWriter implements RowWriter {

    private final Writer out;
    private final boolean inArray;
    private final StringBuilder line = new StringBuilder();
    private List<Column> columns = List.of();
    private List<String> members = List.of();
    private boolean empty = true;

    JsonRowWriter(Writer out, boolean inArray) {
        this.inArray = inArray;
        this.out = out;
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        this.columns = columns;
        this.members = columns.stream()
                .map(column -> quote(column.name(), new StringBuilder()) + ":")
                .toList();
        out.write(inArray ? "[" : "");
    }

    @Override
    public void write(List<String> values) throws IOException {
        line.setLength(0);
        if (inArray) {
            line.append(empty ? "\n" : ",\n");
        }
        line.append('{');
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            Column.Type type = columns.get(i).type();
            line.append(i == 0 ? "" : ",").append(members.get(i));
            if (value.isEmpty() && type != Column.Type.TEXT) {
                line.append("null");
            } else if (type == Column.Type.NUMBER) {
                line.append(value);
            } else {
                quote(value, line);
            }
        }
        out.append(line.append(inArray ? "}" : "}\n"));
        empty = false;
    }

    @Override
    public void finish() throws IOException {
        if (inArray) {
            out.write(empty ? "]\n" : "\n]\n");
        }
        out.flush();
    }

    private static StringBuilder quote(String text, StringBuilder to) {
        JsonStringEncoder.getInstance().quoteAsString(text, to.append('"'));
        return to.append('"');
    }
}
