package dev.ingot.cli;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One array of objects, each on a line. Numbers and booleans are JSON's own, bar NaN and the infinities.
final class JsonPrinter implements RowPrinter {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private final List<String> keys;
    private final List<Boolean> bare;
    private final Writer out;
    private boolean first = true;

    JsonPrinter(List<ResultColumn> columns, Writer out) {
        keys = columns.stream().map(column -> quote(column.name())).toList();
        bare = columns.stream()
                .map(column -> RowPrinter.isNumber(column) || column.type().equals("BOOLEAN"))
                .toList();
        this.out = out;
    }

    @Override
    public void print(List<@Nullable String> cells) throws IOException {
        out.write(first ? "[{" : ",\n {");
        first = false;
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            String value = cell == null ? "null" : bare.get(i) && !NOT_FINITE.contains(cell) ? cell : quote(cell);
            out.append(i == 0 ? "" : ",").append(keys.get(i)).append(':').append(value);
        }
        out.write('}');
    }

    @Override
    public void end() throws IOException {
        out.write(first ? "[]\n" : "]\n");
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }
}
