package dev.ingot.cli.tpcds;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// One of the 24 tables. The generator gives text, which an engine casts by [#casts].
public record TpcdsTable(Table table) {
    private static final long PART_ROWS = 20_000;

    public static List<TpcdsTable> all() {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .map(TpcdsTable::new)
                .toList();
    }

    public String name() {
        return table.getName();
    }

    public List<String> columns() {
        return Arrays.stream(table.getColumns()).map(TpcdsTable::nameOf).toList();
    }

    /// A select list that gives each column of text its type.
    public String casts() {
        return Arrays.stream(table.getColumns())
                .map(column -> "CAST(%1$s AS %2$s) AS %1$s".formatted(nameOf(column), typeOf(column.getType())))
                .collect(Collectors.joining(", "));
    }

    /// Runs of rows, in order, that can be generated apart. A table of sales counts its orders, not their lines.
    public List<Iterable<List<@Nullable String>>> parts(double scale) {
        Session session = Session.getDefaultSession().withScale(scale).withTable(table);
        long rows = session.getScaling().getRowCount(table.isChild() ? table.getParent() : table);
        // A row of a table with history depends on the row before it.
        long step = table.keepsHistory() || table.isSmall() ? rows : PART_ROWS;
        List<Iterable<List<@Nullable String>>> parts = new ArrayList<>();
        for (long start = 1; start <= rows; start += step) {
            Results results = Results.constructResults(table, start, Math.min(rows, start + step - 1), session);
            parts.add(() -> StreamSupport.stream(results.spliterator(), false)
                    .map(List::getFirst)
                    .iterator());
        }
        return parts;
    }

    /// Spark's texts use the name that this column had in an earlier version of the specification.
    private static String nameOf(Column column) {
        return column.getName().equals("c_last_review_date_sk") ? "c_last_review_date" : column.getName();
    }

    private static String typeOf(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DATE -> "DATE";
            case DECIMAL ->
                "DECIMAL(%s,%s)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case VARCHAR, CHAR, TIME -> "STRING";
        };
    }
}
