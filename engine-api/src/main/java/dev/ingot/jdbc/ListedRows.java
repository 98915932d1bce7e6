package dev.ingot.jdbc;

import dev.ingot.ResultColumn;
import java.sql.ResultSet;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Rows that the driver has at hand, as one batch: a listing of metadata, or an array's elements.
final class ListedRows implements Rows {
    private final List<ResultColumn> columns;
    private final List<List<@Nullable Object>> rows;
    private boolean given;

    private ListedRows(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
        this.columns = columns;
        this.rows = rows;
    }

    /// @param rows values as `getObject` gives them. The columns past the end of a row are NULL.
    static ResultSet resultSet(List<ResultColumn> columns, List<List<@Nullable Object>> rows) {
        return JdbcResultSet.of(null, new ListedRows(columns, rows), 0, ZoneId.systemDefault());
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public int nextBatch() {
        int count = given ? 0 : rows.size();
        given = true;
        return count;
    }

    @Override
    public @Nullable Object value(int column, int row) {
        return column < rows.get(row).size() ? rows.get(row).get(column) : null;
    }

    @Override
    public String text(int column, int row) {
        return Conversions.text(Objects.requireNonNull(value(column, row)));
    }

    @Override
    public Object toJdbc(int column, Object value) {
        return value;
    }
}
