package dev.ingot.formats.csv;

import dev.ingot.formats.text.DatePatterns;
import dev.ingot.formats.text.Profiler;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Takes the [Sample] by which a file's title and header are judged.
final class Sampling {
    static final int MOST_LINES = 32;

    private Sampling() {}

    /// The lines with something in them, from an index of [CsvIndex#ANY_WIDTH] over `window`.
    static Sample take(CsvIndex index, Window window, DatePatterns patterns, Allocator allocator) {
        Field field = new Field(index, index.dialect());
        Profiler profiler = new Profiler(patterns);
        Arena arena = new Arena(allocator);
        List<Sample.Line> lines = new ArrayList<>();
        boolean gap = false;
        for (int row = 0; row < index.rows() && lines.size() < MOST_LINES; row++) {
            int first = index.start(row, 0);
            List<String> cells = new ArrayList<>();
            BitSet typed = new BitSet();
            boolean quoted = true;
            for (int column = 0; column < index.fields(row); column++) {
                field.moveTo(row, column);
                field.unescape(arena);
                quoted &= field.quoted || (field.length == 0 && index.fields(row) > 1);
                cells.add(
                        field.isNullText()
                                ? ""
                                : Utf8.decode(field.address, field.length).strip());
                typed.set(column, !cells.getLast().isEmpty() && profiler.isTyped(field.address, field.length));
            }
            Sample.Line line = new Sample.Line(first, index.start(row + 1, 0), cells, typed, quoted, gap);
            if (line.reach() == 0 && !(quoted && cells.size() == 1)) {
                gap |= first == 0 || window.get(first) != '\n' || window.get(first - 1) != '\r';
            } else if (window.get(first) != index.dialect().comment()) {
                lines.add(line);
                gap = false;
            }
        }
        return new Sample(lines);
    }
}
