package dev.ingot.runtime.sort;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// One column of rows that lie side by side.
///
/// @param flagOffset how far after a value its NULL flag lies, or -1 if it has none
public record RowColumn(long values, int stride, Encoding encoding, int flagOffset) {
    public static RowColumn of(RowPage rows, RowLayout layout, int column) {
        int offset = layout.valueOffset(column);
        return new RowColumn(
                rows.address() + offset,
                rows.stride(),
                layout.encoding(column),
                layout.isNullable(column) ? layout.flagOffset(column) - offset : -1);
    }

    public boolean isNull(int row) {
        return RowLayout.isNull(at(row), flagOffset);
    }

    public boolean isNarrowInteger() {
        return encoding.width() <= Long.BYTES && !isFloating();
    }

    public boolean isFloating() {
        return encoding == Encoding.FLOAT32 || encoding == Encoding.FLOAT64;
    }

    /// An integer, or the low half of a wide one.
    public long low(int row) {
        return lowAt(at(row));
    }

    public long high(int row) {
        return encoding == Encoding.INT128 ? Memory.getLong(at(row) + Long.BYTES) : low(row) >> 63;
    }

    /// Adding zero turns -0.0 into 0.0, so that [Double#compare] gives SQL's order.
    public double floating(int row) {
        return floatingAt(at(row));
    }

    /// Orders a row's value against one in the same encoding. Neither is NULL.
    public int compare(int row, long value) {
        long own = at(row);
        return switch (encoding) {
            case INT8, INT16, INT32, INT64 -> Long.compare(lowAt(own), lowAt(value));
            case INT128 -> Int128.compare(lowAt(own), high(row), lowAt(value), Memory.getLong(value + Long.BYTES));
            case FLOAT32, FLOAT64 -> Double.compare(floatingAt(own), floatingAt(value));
            case OFFSETS, VIEWS ->
                Strings.compare(Views.address(own), Views.length(own), Views.address(value), Views.length(value));
        };
    }

    /// A number that is never less for a greater value in this encoding, and that tells most values apart.
    public double magnitude(long value) {
        return switch (encoding) {
            case INT8, INT16, INT32, INT64 -> (double) lowAt(value);
            case INT128 ->
                Int128.fitsLong(lowAt(value), Memory.getLong(value + Long.BYTES))
                        ? (double) lowAt(value)
                        : Math.copySign(0x1p63, (double) Memory.getLong(value + Long.BYTES));
            case FLOAT32, FLOAT64 -> Double.isNaN(floatingAt(value)) ? Double.POSITIVE_INFINITY : floatingAt(value);
            case OFFSETS, VIEWS ->
                (double) (Long.reverseBytes(
                                Memory.getPartialLong(Views.address(value), Math.min(Views.length(value), Long.BYTES)))
                        >>> 1);
        };
    }

    /// Marks the rows that are not the same as the one before them, and leaves other marks alone.
    public void markChanges(int first, int count, boolean[] marked) {
        int from = first == 0 ? 1 : 0;
        if (flagOffset < 0 && isNarrowInteger()) {
            long previous = low(first + from - 1);
            for (int i = from; i < count; i++) {
                long value = low(first + i);
                marked[i] |= value != previous;
                previous = value;
            }
            return;
        }
        for (int i = from; i < count; i++) {
            marked[i] = marked[i] || !same(first + i - 1, first + i);
        }
    }

    private boolean same(int one, int other) {
        if (isNull(one) || isNull(other)) {
            return isNull(one) == isNull(other);
        }
        return compare(one, at(other)) == 0;
    }

    private long lowAt(long value) {
        return Integers.get(value, Math.min(encoding.width(), Long.BYTES), 0);
    }

    private double floatingAt(long value) {
        return (encoding == Encoding.FLOAT32 ? Memory.getFloat(value) : Memory.getDouble(value)) + 0.0;
    }

    public long at(int row) {
        return values + (long) row * stride;
    }
}
