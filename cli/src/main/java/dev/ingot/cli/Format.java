package dev.ingot.cli;

import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How results are printed.
enum Format {
    TABLE,
    CSV,
    JSON;

    /// Runs a statement and prints its rows as they come. A command prints nothing.
    void print(Query query, Writer out) throws IOException {
        try (QueryResult result = query.run()) {
            List<ResultColumn> columns = result.columns();
            if (columns.isEmpty()) {
                return;
            }
            RowPrinter printer = switch (this) {
                case TABLE -> new TablePrinter(columns, out);
                case CSV -> new CsvPrinter(columns, out);
                case JSON -> new JsonPrinter(columns, out);
            };
            // A query that fails at once then prints no header.
            boolean more = result.loadNextBatch();
            printer.begin();
            for (; more; more = result.loadNextBatch()) {
                for (int row = 0; row < result.getVectorSchemaRoot().getRowCount(); row++) {
                    printer.print(cells(result, columns, row));
                }
            }
            printer.end();
        } finally {
            out.flush();
        }
    }

    private static List<@Nullable String> cells(QueryResult result, List<ResultColumn> columns, int row) {
        List<@Nullable String> cells = new ArrayList<>(columns.size());
        for (int column = 0; column < columns.size(); column++) {
            // Bytes need not be text.
            cells.add(
                    columns.get(column).type().equals("BINARY") && result.value(column, row) instanceof byte[] bytes
                            ? HexFormat.of().withUpperCase().formatHex(bytes)
                            : result.text(column, row));
        }
        return cells;
    }
}
