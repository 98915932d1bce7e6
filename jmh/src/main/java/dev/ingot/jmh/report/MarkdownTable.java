package dev.ingot.jmh.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A table whose columns also line up as plain text: the first to the left, and the others to the right.
public final class MarkdownTable {
    private static final int SHORTEST_RULE = 4;

    private final List<List<String>> rows = new ArrayList<>();

    /// Headings are given as [#add] takes cells.
    public MarkdownTable(Object... headings) {
        add(headings);
    }

    /// Adds a row. A list stands for its elements. A double gets two places, or a dash if it is not finite.
    public void add(Object... cells) {
        rows.add(Stream.of(cells)
                .flatMap(cell -> cell instanceof List<?> list ? list.stream() : Stream.of(cell))
                .map(cell -> cell instanceof Double number ? figure(number) : cell.toString())
                .toList());
    }

    public static String figure(double number) {
        return Double.isFinite(number) ? String.format(Locale.ROOT, "%.2f", number) : "-";
    }

    public static String percent(double share) {
        return Double.isFinite(share) ? String.format(Locale.ROOT, "%.1f%%", 100 * share) : "-";
    }

    /// Such as `100K` or `10M`.
    public static String count(long number) {
        if (number % 1_000_000 == 0) {
            return number / 1_000_000 + "M";
        }
        return number % 1_000 == 0 ? number / 1_000 + "K" : Long.toString(number);
    }

    /// Prints the table, and a blank line after it.
    public void print(PrintWriter out) {
        int[] widths = new int[rows.getFirst().size()];
        Arrays.setAll(
                widths,
                column ->
                        rows.stream().mapToInt(row -> row.get(column).length()).reduce(SHORTEST_RULE, Math::max));
        List<List<String>> lines = new ArrayList<>(rows);
        lines.add(
                1,
                IntStream.range(0, widths.length)
                        .mapToObj(column -> "-".repeat(widths[column] - 1) + (column == 0 ? "-" : ":"))
                        .toList());
        for (List<String> line : lines) {
            for (int column = 0; column < widths.length; column++) {
                out.printf("| %" + (column == 0 ? "-" : "") + widths[column] + "s ", line.get(column));
            }
            out.println("|");
        }
        out.println();
    }
}
