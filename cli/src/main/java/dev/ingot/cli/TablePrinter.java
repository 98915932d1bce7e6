package dev.ingot.cli;

import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Aligned columns under a header, for people. A long result is printed a page at a time, so that it can stream, and a
/// column widens when a later page needs it to.
final class TablePrinter {
    private static final Set<String> NUMBER_TYPES = Set.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE");

    private static final int PAGE_ROWS = 1000;

    private final List<ResultColumn> columns;
    private final Writer out;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long rows;
    private @Nullable String firstCell;

    TablePrinter(List<ResultColumn> columns, Writer out) {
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
                out.append(visible(line)).append('\n');
            }
            return;
        }
        printPage();
        out.write(rows == 1 ? "(1 row)\n" : "(" + rows + " rows)\n");
    }

    private void add(List<@Nullable String> cells) {
        List<String> shown = new ArrayList<>(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            shown.add(visible(Objects.requireNonNullElse(cells.get(i), "NULL")));
            widths[i] = Math.max(widths[i], width(shown.get(i)));
        }
        page.add(shown);
    }

    private void printPage() throws IOException {
        boolean underHeader = page.size() > rows;
        for (List<String> cells : page) {
            StringJoiner line = new StringJoiner(" | ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - width(cells.get(i)));
                line.add(isNumber(columns.get(i)) ? padding + cells.get(i) : cells.get(i) + padding);
            }
            out.append(line.toString().stripTrailing()).append('\n');
            if (underHeader) {
                out.write(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
                underHeader = false;
            }
        }
        page.clear();
    }

    /// Spells out control characters, which would break the layout or command the terminal.
    private static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\t' -> shown.append("\\t");
                case '\r' -> shown.append("\\r");
                default ->
                    shown.append(
                            Character.isISOControl(c) ? "\\x" + HexFormat.of().toHexDigits((byte) c) : c);
            }
        }
        return shown.toString();
    }

    /// About how many cells of a terminal the text takes.
    private static int width(String text) {
        return text.codePoints().map(TablePrinter::width).sum();
    }

    private static int width(int codePoint) {
        if (codePoint < 0x300) {
            return 1;
        }
        if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
            return 0;
        }
        return switch (Character.UnicodeScript.of(codePoint)) {
            case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
            default -> Character.isEmojiPresentation(codePoint) ? 2 : 1;
        };
    }

    private static boolean isNumber(ResultColumn column) {
        return NUMBER_TYPES.contains(column.type()) || column.type().startsWith("DECIMAL");
    }
}
