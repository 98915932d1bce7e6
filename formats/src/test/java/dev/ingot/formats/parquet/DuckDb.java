package dev.ingot.formats.parquet;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Writes the tests' files, and says what is in them. Strings come as hexadecimal, and dates and times as numbers.
final class DuckDb implements AutoCloseable {
    private final Connection connection;

    DuckDb() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET autoinstall_known_extensions = false; SET threads = 1");
    }

    Path write(Path file, String query, String options) throws SQLException {
        execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + (options.isEmpty() ? "" : ", " + options)
                + ")");
        return file;
    }

    List<List<String>> read(Path file, List<Column> columns) throws SQLException {
        String select = columns.stream().map(DuckDb::comparable).collect(Collectors.joining(", "));
        List<List<String>> rows = new ArrayList<>();
        try (var statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT " + select + " FROM read_parquet('" + file + "')")) {
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    cells.add(
                            switch (result.getObject(column)) {
                                case null -> "NULL";
                                case BigDecimal decimal -> decimal.toPlainString();
                                case Object value -> value.toString();
                            });
                }
                rows.add(cells);
            }
        }
        return rows;
    }

    private static String comparable(Column column) {
        String name = '"' + column.name() + '"';
        return switch (column.type()) {
            case Primitive.BOOLEAN -> name + "::INT";
            case Primitive.STRING, Primitive.BINARY -> "hex(" + name + ")";
            case Primitive.DATE -> name + " - DATE '1970-01-01'";
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> "epoch_us(" + name + ")";
            default -> name;
        };
    }

    private void execute(String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
