package io.deltawerk.platform.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Records that are stored whole, in one column, and never searched by their parts. */
public final class Json {
    private Json() {}

    public static String of(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }

    public static <T> T read(ResultSet row, String column, Class<T> type) throws SQLException {
        return JsonMapper.shared().readValue(row.getString(column), type);
    }

    public static <T> @Nullable T readOrNull(ResultSet row, String column, Class<T> type) throws SQLException {
        return row.getString(column) == null ? null : read(row, column, type);
    }
}
