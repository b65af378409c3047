package io.deltawerk.client.sheet;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.http.Provenance;
import io.deltawerk.client.http.RowHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.ToLongFunction;

/** Writes rows in one format, in constant memory. */
public interface RowWriter {

    default void provenance(Provenance provenance) {}

    void start(List<Column> columns) throws IOException;

    void write(List<String> values) throws IOException;

    /** Ends the result and flushes it. Not called if the rows broke off. */
    void finish() throws IOException;

    /** Returns the number of rows. */
    default long writeAll(ToLongFunction<RowHandler> source) throws IOException {
        try {
            long count = source.applyAsLong(new RowHandler() {
                @Override
                public void provenance(Provenance provenance) {
                    RowWriter.this.provenance(provenance);
                }

                @Override
                public void columns(List<Column> columns) {
                    try {
                        start(columns);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }

                @Override
                public void row(List<String> values) {
                    try {
                        write(values);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            });
            finish();
            return count;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
