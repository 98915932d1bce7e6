package dev.ingot.cli;

import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Aligned columns under a header, for people. A long result is printed a page at a time, so that it can stream, and a
/// column widens when a later page needs it to.
final class TablePrinter {
    private static final Set<String> NUMBER_TYPES = Set.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE");

    private static final int PAGE_ROWS = 1000;
    private static final int NARROWEST_CUT = 12;
    private static final String SEPARATOR = " | ";

    private final List<ResultColumn> columns;
    private final Writer out;
    private final int screenCells;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long rows;
    private boolean cut;
    private @Nullable String firstCell;

    /// @param screenCells the width to which lines are cut, as far as they can be
    TablePrinter(List<ResultColumn> columns, Writer out, int screenCells) {
        this.screenCells = screenCells;
        this.columns = columns;
        this.out = out;
        widths = new int[columns.size()];
        add(new ArrayList<>(columns.stream().map(ResultColumn::name).toList()));
    }

    void print(List<@Nullable String> cells) throws IOException {
        if (rows++ == 0) {
            firstCell = cells.getFirst();
        }
        add(cells);
        if (page.size() > PAGE_ROWS) {
            printPage();
        }
    }

    void end() throws IOException {
        if (rows == 1 && columns.equals(List.of(new ResultColumn("plan", "STRING"))) && firstCell != null) {
            // What EXPLAIN gives reads best as it is.
            for (String line : firstCell.lines().toList()) {
                out.append(ScreenText.visible(line)).append('\n');
            }
            return;
        }
        printPage();
        out.write("(" + rows + (rows == 1 ? " row" : " rows") + (cut ? "; .fit off shows whole values" : "") + ")\n");
    }

    private void add(List<@Nullable String> cells) {
        List<String> shown = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            shown.add(ScreenText.visible(Objects.requireNonNullElse(cells.get(i), "NULL")));
            widths[i] = Math.max(widths[i], ScreenText.width(shown.get(i)));
        }
        page.add(shown);
    }

    private void printPage() throws IOException {
        boolean underHeader = page.size() > rows;
        int[] shown = fitted();
        cut |= !Arrays.equals(shown, widths);
        for (List<String> cells : page) {
            StringJoiner line = new StringJoiner(SEPARATOR);
            for (int i = 0; i < shown.length; i++) {
                String cell = shown[i] < widths[i] ? ScreenText.cut(cells.get(i), shown[i]) : cells.get(i);
                String padding = " ".repeat(shown[i] - ScreenText.width(cell));
                line.add(isNumber(columns.get(i)) ? padding + cell : cell + padding);
            }
            out.append(line.toString().stripTrailing()).append('\n');
            if (underHeader) {
                out.write(Arrays.stream(shown).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
                underHeader = false;
            }
        }
        page.clear();
    }

    /// The columns' widths, with the widest texts narrowed until a line fits. Numbers are never cut.
    private int[] fitted() {
        int room = screenCells - SEPARATOR.length() * (widths.length - 1);
        int limit = Math.min(room, Arrays.stream(widths).max().orElse(0));
        while (limit > NARROWEST_CUT && Arrays.stream(limited(limit)).sum() > room) {
            limit--;
        }
        return limited(Math.max(limit, NARROWEST_CUT));
    }

    private int[] limited(int limit) {
        return IntStream.range(0, widths.length)
                .map(i -> isNumber(columns.get(i)) ? widths[i] : Math.min(widths[i], limit))
                .toArray();
    }

    private static boolean isNumber(ResultColumn column) {
        return NUMBER_TYPES.contains(column.type()) || column.type().startsWith("DECIMAL");
    }
}
