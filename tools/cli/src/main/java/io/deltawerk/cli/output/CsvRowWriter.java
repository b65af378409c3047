package io.deltawerk.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.deltawerk.client.http.Column;
import io.deltawerk.client.sheet.RowWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A heading line, then the values as they are. */
final class CsvRowWriter implements RowWriter {

    private final CsvWriter csv;

    CsvRowWriter(Writer out) {
        this.csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    @Override
    public void start(List<Column> columns) {
        write(columns.stream().map(Column::name).toList());
    }

    @Override
    public void write(List<String> values) {
        csv.writeRecord(values);
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }
}
