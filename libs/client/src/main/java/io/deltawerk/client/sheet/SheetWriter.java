package io.deltawerk.client.sheet;

import io.deltawerk.client.http.Column;
import io.deltawerk.client.http.Provenance;
import io.deltawerk.client.launch.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** An Excel workbook. Text is stored as text, so nothing in it runs as a formula or loses its zeros. */
public final class SheetWriter implements RowWriter {
    private static final int MOST_ROWS = 1_048_575;
    private static final int LONGEST_TEXT = 32_767;
    /** Excel keeps no more, so a number with more goes in as text. */
    private static final int DIGITS_OF_A_NUMBER = 15;

    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);
    private static final int ROWS_PER_FLUSH = 1_000;
    private static final int NARROWEST = 14;
    /** What XML cannot hold, and what Excel would take for its way of writing that. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

    private final Workbook book;
    private final Worksheet sheet;
    private List<Column> columns = List.of();
    private Map<String, Instant> loaded = Map.of();
    private int row;

    public SheetWriter(OutputStream out) {
        book = new Workbook(out, "Deltawerk", null);
        sheet = book.newWorksheet("Result");
    }

    @Override
    public void provenance(Provenance provenance) {
        loaded = provenance.loaded();
    }

    @Override
    public void start(List<Column> given) {
        columns = given;
        for (int i = 0; i < columns.size(); i++) {
            text(i, columns.get(i).name());
            sheet.style(0, i).bold().fillColor("DDDDDD").set();
            sheet.width(
                    i,
                    Math.min(
                            Worksheet.MAX_COL_WIDTH,
                            Math.max(NARROWEST, columns.get(i).name().length()) + 4));
        }
        sheet.freezePane(0, 1);
    }

    @Override
    public void write(List<String> values) throws IOException {
        if (++row > MOST_ROWS) {
            throw new Failure("Cannot write more than %d rows to a sheet. Select fewer, or write .csv or .parquet."
                    .formatted(MOST_ROWS));
        }
        for (int i = 0; i < values.size(); i++) {
            String value = values.get(i);
            Column.Type type =
                    value.isEmpty() ? Column.Type.TEXT : columns.get(i).type();
            if (type == Column.Type.NUMBER
                    && new BigDecimal(value).stripTrailingZeros().precision() <= DIGITS_OF_A_NUMBER) {
                BigDecimal number = new BigDecimal(value);
                sheet.value(row, i, number);
                sheet.style(row, i)
                        .format(number.scale() > 0 ? "#,##0." + "0".repeat(number.scale()) : "#,##0")
                        .set();
            } else if (type == Column.Type.DATE && !LocalDate.parse(value).isBefore(FIRST_DAY)) {
                sheet.value(row, i, LocalDate.parse(value));
                sheet.style(row, i).format("yyyy-mm-dd").set();
            } else if (!value.isEmpty()) {
                text(i, value);
            }
        }
        if (row % ROWS_PER_FLUSH == 0) {
            sheet.flush();
        }
    }

    @Override
    public void finish() throws IOException {
        sheet.finish();
        Worksheet age = book.newWorksheet("Loaded");
        int line = 0;
        for (Map.Entry<String, Instant> table : loaded.entrySet()) {
            age.value(line, 0, table.getKey());
            age.value(
                    line++, 1, table.getValue().truncatedTo(ChronoUnit.SECONDS).toString());
        }
        book.finish();
    }

    private void text(int column, String value) {
        if (value.length() > LONGEST_TEXT) {
            throw new Failure("Cannot write %s in row %d: a cell holds %d characters. Write .csv or .parquet."
                    .formatted(columns.get(column).name(), row, LONGEST_TEXT));
        }
        sheet.inlineString(
                row,
                column,
                ESCAPED.matcher(value)
                        .replaceAll(
                                found -> "_x%04X_".formatted((int) found.group().charAt(0))));
    }
}
