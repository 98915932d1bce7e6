package dev.ingot.cli.tpch;

import dev.ingot.cli.workload.Resources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The answers that come with the data generator, which are for one scale only.
final class ReferenceAnswers {
    static final double SCALE = 0.01;

    private ReferenceAnswers() {}

    /// Every cell is text, or null.
    static Answer of(int query) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Resources.text("/io/trino/tpch/queries/q" + query + ".result")
                .lines()
                .filter(line -> !line.startsWith("--") && !line.isBlank())
                .forEach(line -> rows.add(cells(line)));
        return new Answer(rows);
    }

    private static List<@Nullable Object> cells(String line) {
        List<@Nullable Object> cells = new ArrayList<>();
        // Some lines end with a delimiter.
        for (String cell : line.replaceFirst("\\|$", "").split("\\|", -1)) {
            cells.add(cell.equals("null") ? null : cell);
        }
        return cells;
    }
}
