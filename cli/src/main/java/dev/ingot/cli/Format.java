package dev.ingot.cli;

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
public enum Format {
    TABLE,
    CSV,
    JSON;

    /// Prints a statement's rows as they come. A command prints nothing.
    ///
    /// @param cells the width to which a table is cut
    void print(QueryResult result, Writer out, int cells) throws IOException {
        if (result.columns().isEmpty()) {
            return;
        }
        switch (this) {
            case TABLE -> printTable(result, out, cells);
            case CSV -> result.writeTo(new TextChannel(out), "csv", Map.of("escape_formulas", "false"));
            case JSON -> result.writeTo(new TextChannel(out), "json", Map.of("array", "true"));
        }
    }

    private static void printTable(QueryResult result, Writer out, int cells) throws IOException {
        List<ResultColumn> columns = result.columns();
        TablePrinter printer = new TablePrinter(columns, out, cells);
        while (result.loadNextBatch()) {
            for (int row = 0; row < result.rowCount(); row++) {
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
