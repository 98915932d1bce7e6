package dev.ingot.formats.csv;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The first records of a file as one dialect reads them, and what they suggest about its title and header.
record Sample(List<Line> lines) {
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    /// A record with something in it.
    ///
    /// @param typed for each cell, whether it is a number, a date or a boolean
    /// @param quoted whether every cell with text is in quotes
    /// @param followsGap whether an empty row comes before it
    record Line(int start, int end, List<String> cells, BitSet typed, boolean quoted, boolean followsGap) {
        int width() {
            return cells.size();
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /// The width without the empty cells at its end.
        int reach() {
            int reach = cells.size();
            while (reach > 0 && cells.get(reach - 1).isEmpty()) {
                reach--;
            }
            return reach;
        }

        boolean has(int column) {
            return column < cells.size() && !cells.get(column).isEmpty();
        }
    }

    /// The line that the table starts with. Lines above it count as a title only if it is clearly a header.
    int firstLine(int width) {
        int reach = lines.stream()
                .filter(line -> line.width() == width)
                .mapToInt(Line::reach)
                .max()
                .orElse(width);
        int first = 0;
        while (first < lines.size() - 1 && mayBeTitle(first, width, reach)) {
            first++;
        }
        Line header = lines.get(first);
        boolean setApart = header.followsGap()
                || lines.getFirst().cells().getFirst().startsWith("#")
                || (first > 0 && isCaption(first - 1, width));
        return first > 0 && header.filled() >= reach - 1 && hasHeader(first) && (setApart || headsTypedColumn(first))
                ? first
                : 0;
    }

    /// Whether a line is too short for a header that lacks a name or so.
    private boolean isCaption(int index, int width) {
        Line line = lines.get(index);
        if (width > 2) {
            return line.filled() == 1
                    || (line.filled() < width - 1
                            && lines.get(index + 1).typed().isEmpty());
        }
        return line.width() == 2 && line.reach() == 1 && below(index).allMatch(other -> other.has(1));
    }

    private boolean mayBeTitle(int index, int width, int reach) {
        Line line = lines.get(index);
        Line next = lines.get(index + 1);
        return line.width() < reach
                || (line.cells().getFirst().startsWith("#") && (line.width() != width || headsTypedColumn(index + 1)))
                || (line.reach() == 1 && reach > 1)
                || (line.filled() < reach
                        && (next.followsGap()
                                || (next.filled() >= reach && (line.reach() < reach || 2 * line.filled() < reach)))
                        && next.typed().isEmpty()
                        && headsTypedColumn(index + 1));
    }

    /// A line is a header unless it has a value of the kind below it. Years above other numbers are names.
    boolean hasHeader(int index) {
        Line line = lines.get(index);
        if (line.typed().isEmpty() || headsTypedColumn(index) || quotesNumbers(index)) {
            return true;
        }
        return index + 1 < lines.size()
                && line.typed().stream()
                        .allMatch(column -> isYear(line, column)
                                && below(index).anyMatch(other -> other.has(column) && !isYear(other, column)));
    }

    /// Whether a line has numbers in needless quotes, above lines that do without.
    private boolean quotesNumbers(int index) {
        Line line = lines.get(index);
        return line.quoted()
                && line.typed().stream()
                        .noneMatch(column -> line.cells().get(column).contains(","))
                && below(index).anyMatch(other -> !other.typed().isEmpty())
                && below(index).noneMatch(Line::quoted);
    }

    /// Whether a line has text above a column that holds none.
    private boolean headsTypedColumn(int index) {
        Line line = lines.get(index);
        return IntStream.range(0, line.width())
                .anyMatch(column -> line.has(column)
                        && !line.typed().get(column)
                        && below(index).anyMatch(other -> other.has(column))
                        && below(index)
                                .allMatch(other ->
                                        !other.has(column) || other.typed().get(column)));
    }

    private Stream<Line> below(int index) {
        return lines.stream().skip(index + 1L);
    }

    private static boolean isYear(Line line, int column) {
        return YEAR.matcher(line.cells().get(column)).matches();
    }
}
