package dev.ingot.cli;

import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// RFC 4180 with a header and `\n` line ends. NULL is an empty field, and the empty string is `""`.
record CsvPrinter(List<ResultColumn> columns, Writer out) implements RowPrinter {
    @Override
    public void begin() throws IOException {
        print(new ArrayList<>(columns.stream().map(ResultColumn::name).toList()));
    }

    @Override
    public void print(List<@Nullable String> cells) throws IOException {
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            if (i > 0) {
                out.write(',');
            }
            if (cell != null) {
                out.write(needsQuotes(cell) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
            }
        }
        out.write('\n');
    }

    private static boolean needsQuotes(String cell) {
        return cell.isEmpty() || cell.chars().anyMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
    }
}
