package dev.ingot.cli;

import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How results are printed.
enum Format {
    TABLE,
    CSV,
    JSON;

    /// Runs a statement and prints its rows as they come. A command prints nothing.
    void print(Query query, Writer out) throws IOException {
        try (QueryResult result = query.run()) {
            if (result.columns().isEmpty()) {
                return;
            }
            switch (this) {
                case TABLE -> printTable(result, out);
                case CSV -> result.writeTo(new TextChannel(out), "csv", Map.of("escape_formulas", "false"));
                case JSON -> result.writeTo(new TextChannel(out), "json", Map.of("array", "true"));
            }
        } finally {
            out.flush();
        }
    }

    private static void printTable(QueryResult result, Writer out) throws IOException {
        List<ResultColumn> columns = result.columns();
        TablePrinter printer = new TablePrinter(columns, out);
        while (result.loadNextBatch()) {
            for (int row = 0; row < result.getVectorSchemaRoot().getRowCount(); row++) {
                printer.print(cells(result, columns, row));
            }
        }
        printer.end();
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
