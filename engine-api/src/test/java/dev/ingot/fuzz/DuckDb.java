package dev.ingot.fuzz;

import java.nio.file.Path;
import java.sql.Array;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/// The reference. Its optimizer is off, so that it evaluates a query as it is written, and guards guard.
final class DuckDb implements AutoCloseable {
    private static final String SET_UP = """
            SET threads = 1;
            SET memory_limit = '1GB';
            SET default_null_order = 'nulls_first_on_asc_last_on_desc';
            PRAGMA disable_optimizer;
            CREATE MACRO array_image(a) AS list_transform(a, lambda e: coalesce(e::BIGINT, -9999999999));
            CREATE MACRO struct_image(v) AS CASE WHEN v IS NOT NULL THEN
              lpad((coalesce(struct_extract(v, 'n')::BIGINT, -9999999999) + 9999999999)::STRING, 11, '0')
                || coalesce('+' || struct_extract(v, 's'), '') END;
            CREATE MACRO sorted_present(a) AS coalesce(list_sort(list_filter(a, lambda e: e IS NOT NULL)), []);
            CREATE MACRO unscaled(d) AS replace(d::STRING, '.', '')::HUGEINT;
            CREATE MACRO rounded_quotient(n, d) AS sign(n) * sign(d) * ((2 * abs(n) + abs(d)) // nullif(2 * abs(d), 0));
            """;

    private final Map<String, Path> files = new LinkedHashMap<>();
    private DuckDBConnection connection;

    DuckDb() throws SQLException {
        connection = connect();
    }

    private DuckDBConnection connect() throws SQLException {
        connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
        execute(SET_UP);
        for (var file : files.entrySet()) {
            execute("CREATE TABLE " + file.getKey() + " AS FROM '" + file.getValue() + "'");
        }
        return connection;
    }

    /// Makes the table, in place of any of its name, and writes it as a Parquet file.
    void load(Table table, Path file) throws SQLException {
        execute(table.columns().stream()
                .map(column -> column.name() + " STRING")
                .collect(Collectors.joining(", ", "CREATE OR REPLACE TABLE texts (", ")")));
        try (DuckDBAppender appender = connection.createAppender("texts")) {
            for (int row = 0; row < table.rows(); row++) {
                appender.beginRow();
                for (Table.Column column : table.columns()) {
                    Object cell = column.cells().get(row);
                    appender.append(cell == null ? null : Constants.text(column.type(), cell));
                }
                appender.endRow();
            }
        }
        execute(table.columns().stream()
                .map(column -> column.name() + "::" + column.type().name(Dialect.DUCKDB) + " AS " + column.name())
                .collect(Collectors.joining(
                        ", ", "CREATE OR REPLACE TABLE " + table.name() + " AS SELECT ", " FROM texts")));
        execute("COPY " + table.name() + " TO '" + file + "' (ROW_GROUP_SIZE 2048)");
        files.put(table.name(), file);
    }

    Answer ask(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> lines = new ArrayList<>();
            Object[] cells = new Object[rows.getMetaData().getColumnCount()];
            while (rows.next()) {
                for (int column = 0; column < cells.length; column++) {
                    cells[column] = plain(rows.getObject(column + 1));
                }
                lines.add(Answer.text(Arrays.asList(cells)));
            }
            return new Answer.Rows(lines);
        } catch (SQLException failure) {
            String message = String.valueOf(failure.getMessage());
            if (message.contains("FATAL") || message.contains("INTERNAL")) {
                // The database refuses everything from then on.
                connection.close();
                connection = connect();
            }
            return new Answer.Failure(
                    sqlState(message), message.lines().limit(2).collect(Collectors.joining(" ")));
        }
    }

    /// A second opinion, for where the first may be a fault of DuckDB's.
    Answer askOptimized(String query) throws SQLException {
        execute("PRAGMA enable_optimizer");
        Answer answer = ask(query);
        execute("PRAGMA disable_optimizer");
        return answer;
    }

    /// Spark's, for the errors that the generator aims at.
    private static String sqlState(String message) {
        if (message.contains("More than one row returned")) {
            return "21000";
        }
        if (message.contains("Invalid Input Error: division by zero")) {
            return "22012";
        }
        return message.matches(
                        "(?s).*(Conversion Error: .*(out of range|Could not cast|Failed to cast)|Out of Range Error).*")
                ? "22003"
                : "0A000";
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        Object[] parts = switch (value) {
            case Array array -> (Object[]) array.getArray();
            case Struct struct -> struct.getAttributes();
            case null, default -> null;
        };
        return parts != null ? Arrays.asList(parts) : value instanceof Timestamp time ? time.toLocalDateTime() : value;
    }

    private void execute(String script) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(script);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
