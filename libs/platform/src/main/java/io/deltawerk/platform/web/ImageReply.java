package io.deltawerk.platform.web;

import io.deltawerk.schemas.delta.Delta;
import io.deltawerk.schemas.delta.Image;
import io.deltawerk.schemas.delta.RecordMode;
import io.deltawerk.schemas.field.Field;
import io.deltawerk.schemas.field.Structure;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Images as rows: ROCANCEL, the DataSource's fields, then REQUEST, LANE and NUMBER. */
public final class ImageReply {
    private static final int DIGITS = 19;

    private ImageReply() {}

    public static void send(
            HttpServletResponse response, Structure fields, long request, Consumer<Consumer<Delta>> deltas)
            throws IOException {
        RowReply.send(response, columns(fields), rows -> deltas.accept(delta -> write(request, delta, rows)));
    }

    private static Structure columns(Structure fields) {
        List<Field> columns = new ArrayList<>();
        columns.add(Field.text(RecordMode.FIELD, 1, "Record mode"));
        columns.addAll(fields.fields());
        columns.add(Field.number("REQUEST", DIGITS, 0, "The request that delivers the image"));
        columns.add(Field.number("LANE", DIGITS, 0, "The document's lane"));
        columns.add(Field.number("NUMBER", DIGITS, 0, "The posting's number in its lane"));
        return new Structure(columns);
    }

    private static void write(long request, Delta delta, Consumer<Object[]> rows) {
        for (Image image : delta.images()) {
            int width = image.row().length;
            Object[] row = new Object[width + 4];
            row[0] = image.mode().code();
            System.arraycopy(image.row(), 0, row, 1, width);
            row[width + 1] = BigDecimal.valueOf(request);
            row[width + 2] = BigDecimal.valueOf(delta.lane());
            row[width + 3] = BigDecimal.valueOf(delta.number());
            rows.accept(row);
        }
    }
}
