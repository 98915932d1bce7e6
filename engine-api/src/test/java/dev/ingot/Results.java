package dev.ingot;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/// Reads results as text, for tests to compare.
public final class Results {
    private Results() {}

    /// A line for each row, with a tab between cells.
    public static List<String> lines(Session session, String sql) {
        try (QueryResult result = session.query(sql)) {
            return lines(result);
        }
    }

    public static List<String> lines(QueryResult result) {
        List<String> lines = new ArrayList<>();
        int columns = result.columns().size();
        while (result.loadNextBatch()) {
            for (int row = 0; row < result.getVectorSchemaRoot().getRowCount(); row++) {
                StringJoiner line = new StringJoiner("\t");
                for (int column = 0; column < columns; column++) {
                    Object value = result.value(column, row);
                    line.add(cell(value instanceof List || value instanceof Map ? result.text(column, row) : value));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }

    /// The same lines from another engine.
    public static List<String> lines(java.sql.Statement reference, String query) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet rows = reference.executeQuery(query)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner("\t");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(cell(rows.getObject(column)));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }

    private static String cell(Object value) {
        return switch (value) {
            case null -> "NULL";
            case String text when text.isEmpty() -> "(empty)";
            case BigDecimal decimal -> decimal.toPlainString();
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> value.toString();
        };
    }
}
