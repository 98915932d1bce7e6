package dev.ingot.formats.parquet;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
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
import java.util.stream.IntStream;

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
        return query("read_parquet('" + file + "')", columns);
    }

    /// A file of integers and strings, in which only an empty field without quotes is NULL.
    List<List<String>> readCsv(Path file, List<Column> columns) throws SQLException {
        String types = columns.stream()
                .map(column -> "'" + column.name() + "': '" + column.type().sql() + "'")
                .collect(Collectors.joining(", "));
        return query(
                "read_csv('" + file + "', header = true, allow_quoted_nulls = false, columns = {" + types + "})",
                columns);
    }

    List<List<String>> query(String table, List<Column> columns) throws SQLException {
        String select = IntStream.range(0, columns.size())
                .mapToObj(column ->
                        comparable("#" + (column + 1), columns.get(column).type()))
                .collect(Collectors.joining(", "));
        List<List<String>> rows = new ArrayList<>();
        try (var statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT " + select + " FROM " + table)) {
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    cells.add(text(result.getObject(column)));
                }
                rows.add(cells);
            }
        }
        return rows;
    }

    private static String text(Object value) throws SQLException {
        return switch (value) {
            case null -> "NULL";
            case BigDecimal decimal -> decimal.toPlainString();
            case java.sql.Array array -> text(array.getArray());
            case java.sql.Struct struct -> text(struct.getAttributes());
            case Object[] parts -> {
                List<String> texts = new ArrayList<>();
                for (Object part : parts) {
                    texts.add(text(part));
                }
                yield texts.toString();
            }
            default -> value.toString();
        };
    }

    private static String comparable(String value, DataType type) {
        return switch (type) {
            case Primitive.BOOLEAN -> value + "::INT";
            case Primitive.STRING, Primitive.BINARY -> "hex(" + value + ")";
            case Primitive.DATE -> value + " - DATE '1970-01-01'";
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> "epoch_us(" + value + ")";
            case NestedType.ArrayType(DataType element) ->
                "list_transform(" + value + ", lambda e: " + comparable("e", element) + ")";
            case NestedType.MapType(DataType key, DataType mapped) ->
                struct(
                        value,
                        List.of(
                                comparable("map_keys(" + value + ")", new NestedType.ArrayType(key)),
                                comparable("map_values(" + value + ")", new NestedType.ArrayType(mapped))));
            case NestedType.StructType(List<Column> fields) ->
                struct(
                        value,
                        fields.stream()
                                .map(field -> comparable(
                                        "struct_extract(" + value + ", '" + field.name() + "')", field.type()))
                                .toList());
            default -> value;
        };
    }

    private static String struct(String value, List<String> parts) {
        return IntStream.range(0, parts.size())
                .mapToObj(part -> "p" + part + ": " + parts.get(part))
                .collect(Collectors.joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN {", "} END"));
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
