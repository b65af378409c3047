package io.deltawerk.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.deltawerk.client.columnar.DuckDb;
import io.deltawerk.client.http.Column;
import io.deltawerk.client.http.RowHandler;
import io.deltawerk.client.sheet.RowWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/** Parquet, through DuckDB. Rows pass through a temporary CSV file, which DuckDB converts in constant memory. */
public final class Parquet {

    private Parquet() {}

    public static boolean isIn(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return Arrays.equals(content.readNBytes(4), "PAR1".getBytes(UTF_8));
        }
    }

    static long write(Path file, ToLongFunction<RowHandler> source) throws IOException {
        // Beside the result, as the temporary folder may be small, or in memory.
        Path text = Files.createTempFile(file.getParent(), ".deltawerk-", null);
        text.toFile().deleteOnExit();
        try (Writer out = Files.newBufferedWriter(text)) {
            Quoted rows = new Quoted(out);
            long count = rows.writeAll(source);
            DuckDb.toParquet(text, rows.columns, file);
            return count;
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            Files.deleteIfExists(text);
        }
    }

    /** With empty values in quotes, so that a row of one is not an empty line. */
    private static final class Quoted implements RowWriter {
        private final CsvWriter csv;
        private List<Column> columns = List.of();

        Quoted(Writer out) {
            csv = CsvWriter.builder()
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(QuoteStrategies.EMPTY)
                    .build(out);
        }

        @Override
        public void start(List<Column> given) {
            columns = given;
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
}
