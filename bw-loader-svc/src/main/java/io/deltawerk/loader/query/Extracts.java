package io.deltawerk.loader.query;

import static java.util.Objects.requireNonNull;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.http.Provenance;
import io.deltawerk.client.launch.Failure;
import io.deltawerk.client.sheet.SheetWriter;
import io.deltawerk.platform.web.PlainValues;
import io.deltawerk.schemas.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The replies to a query other than the stream of its rows. */
final class Extracts {
    /** Some rows of a result. Numbers are texts, as a browser would round them. */
    record Page(List<Column> columns, List<List<String>> rows, boolean more, Provenance provenance) {}

    /** Ends a query that has given enough. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private Extracts() {}

    static Page page(long skip, int limit, Consumer<Answer.Reply> query) {
        AtomicReference<Page> page = new AtomicReference<>();
        query.accept((columns, provenance, rows) -> {
            PlainValues values = new PlainValues(columns);
            List<List<String>> taken = new ArrayList<>();
            AtomicLong seen = new AtomicLong();
            try {
                rows.accept(row -> {
                    if (seen.incrementAndGet() > skip + limit) {
                        throw new Enough();
                    }
                    if (seen.get() > skip) {
                        taken.add(values.of(row));
                    }
                });
            } catch (Enough e) {
                // The rest is for a later page.
            }
            page.set(new Page(values.columns(), taken, seen.get() > skip + limit, provenance));
        });
        return requireNonNull(page.get());
    }

    static Answer.Reply workbook(OutputStream out) {
        return (columns, provenance, rows) -> {
            PlainValues values = new PlainValues(columns);
            try {
                new SheetWriter(out).writeAll(handler -> {
                    handler.provenance(provenance);
                    handler.columns(values.columns());
                    rows.accept(row -> handler.row(values.of(row)));
                    return 0;
                });
            } catch (Failure e) {
                throw new Refusal(Refusal.Reason.TOO_LARGE, String.valueOf(e.getMessage()), e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
