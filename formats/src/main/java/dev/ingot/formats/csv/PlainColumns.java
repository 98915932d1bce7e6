package dev.ingot.formats.csv;

import dev.ingot.formats.text.PlainValues;
import dev.ingot.formats.text.Reading;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Views;

/// Decodes the fields of a column that are spelled in the usual way, with a short loop for each type.
///
/// Each method starts at a place in the selection, and gives that of the first field that it declines, or `count`.
final class PlainColumns {
    private final CsvIndex index;
    private final byte quote;

    PlainColumns(CsvIndex index) {
        this.index = index;
        this.quote = index.dialect().quote();
    }

    /// @param rows the address of the batch's first entry among the index's rows
    /// @param values the vector's
    record Run(long rows, int column, long selection, int count, long values) {}

    int decode(Reading reading, Run run, int from) {
        return switch (reading.type()) {
            case Primitive.BIGINT -> integers(run, from);
            case Primitive.DOUBLE -> doubles(run, from, reading.decimalMark());
            case Primitive.BOOLEAN -> booleans(run, from);
            case Primitive.DATE -> reading.patterns().formatters().isEmpty() ? dates(run, from) : from;
            case Primitive.STRING -> strings(run, from);
            default -> from;
        };
    }

    private int integers(Run run, int from) {
        long text = index.text() + 1;
        long ends = index.ends(run.column);
        for (int i = from; i < run.count; i++) {
            int row = Selections.get(run.selection, i);
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(run.rows, ends, row), text - 1, quote);
            long value = PlainValues.integer(text + (int) bounds, CsvIndex.length(bounds));
            if (value == PlainValues.DECLINED) {
                return i;
            }
            Memory.putLong(run.values + 8L * row, value);
        }
        return run.count;
    }

    private int doubles(Run run, int from, byte mark) {
        long text = index.text() + 1;
        long ends = index.ends(run.column);
        for (int i = from; i < run.count; i++) {
            int row = Selections.get(run.selection, i);
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(run.rows, ends, row), text - 1, quote);
            double value = PlainValues.decimal(text + (int) bounds, CsvIndex.length(bounds), mark);
            if (Double.isNaN(value)) {
                return i;
            }
            Memory.putDouble(run.values + 8L * row, value);
        }
        return run.count;
    }

    private int booleans(Run run, int from) {
        long text = index.text() + 1;
        long ends = index.ends(run.column);
        for (int i = from; i < run.count; i++) {
            int row = Selections.get(run.selection, i);
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(run.rows, ends, row), text - 1, quote);
            if (!PlainValues.isBoolean(text + (int) bounds, CsvIndex.length(bounds))) {
                return i;
            }
            Memory.putByte(run.values + row, (byte) PlainValues.booleanOf(CsvIndex.length(bounds)));
        }
        return run.count;
    }

    private int dates(Run run, int from) {
        long text = index.text() + 1;
        long ends = index.ends(run.column);
        for (int i = from; i < run.count; i++) {
            int row = Selections.get(run.selection, i);
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(run.rows, ends, row), text - 1, quote);
            long day = CsvIndex.length(bounds) == PlainDates.DATE_LENGTH
                    ? PlainDates.read(text + (int) bounds)
                    : PlainValues.DECLINED;
            if (day == PlainValues.DECLINED) {
                return i;
            }
            Memory.putInt(run.values + 4L * row, (int) day);
        }
        return run.count;
    }

    private int strings(Run run, int from) {
        long text = index.text() + 1;
        long ends = index.ends(run.column);

        int declined = index.quotes().sawEscapes ? 1 : 0;
        for (int i = from; i < run.count; i++) {
            int row = Selections.get(run.selection, i);
            long bounds = CsvIndex.bounds(run.rows, ends, row);
            long start = text + (int) bounds;
            int quoted = (((Memory.getByte(start) ^ quote) & 0xFF) - 1) >>> 31;
            int length = CsvIndex.length(bounds) - 2 * quoted;
            if (length <= 0 || (quoted & declined) != 0) {
                return i;
            }
            Views.put(run.values + (long) Views.BYTES * row, start + quoted, length);
        }
        return run.count;
    }
}
