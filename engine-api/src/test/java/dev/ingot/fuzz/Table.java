package dev.ingot.fuzz;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rows, and how Ingot holds them.
record Table(String name, Encoding encoding, List<Column> columns) {
    /// @param cells as [Constants] makes them
    record Column(String name, Type type, List<@Nullable Object> cells) {}

    enum Encoding {
        LOADED,
        /// In segments, which need not share a width or a dictionary.
        INSERTED,
        ARROW,
        DUCKDB_PARQUET,
        INGOT_PARQUET
    }

    int rows() {
        return columns.getFirst().cells().size();
    }

    /// A statement that makes a loaded table of these rows.
    String definition() {
        String rows = IntStream.range(0, Math.max(1, rows()))
                .mapToObj(row -> columns.stream()
                        .map(column -> Constants.literal(
                                        column.type(),
                                        rows() == 0 ? null : column.cells().get(row))
                                .text(Dialect.SPARK))
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        return "CREATE TABLE %s AS SELECT * FROM (VALUES %s) v(%s)%s"
                .formatted(
                        name,
                        rows,
                        columns.stream().map(Column::name).collect(Collectors.joining(", ")),
                        rows() == 0 ? " LIMIT 0" : "");
    }
}
