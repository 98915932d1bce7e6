package dev.ingot.runtime.window;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.sort.RowLayout;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// One column of a window's sorted rows.
///
/// @param flagOffset how far after a value its NULL flag lies, or -1 if it has none
record RowColumn(long values, int stride, Encoding encoding, int flagOffset) {
    static RowColumn of(RowPage rows, RowLayout layout, int column) {
        int offset = layout.valueOffset(column);
        return new RowColumn(
                rows.address() + offset,
                rows.stride(),
                layout.encoding(column),
                layout.isNullable(column) ? layout.flagOffset(column) - offset : -1);
    }

    boolean isNull(int row) {
        return RowLayout.isNull(at(row), flagOffset);
    }

    boolean isFloating() {
        return encoding == Encoding.FLOAT32 || encoding == Encoding.FLOAT64;
    }

    /// An integer, or the low half of a wide one.
    long low(int row) {
        return Integers.get(at(row), Math.min(encoding.width(), Long.BYTES), 0);
    }

    long high(int row) {
        return encoding == Encoding.INT128 ? Memory.getLong(at(row) + Long.BYTES) : low(row) >> 63;
    }

    /// Adding zero turns -0.0 into 0.0, so that [Double#compare] gives SQL's order.
    double floating(int row) {
        return (encoding == Encoding.FLOAT32 ? Memory.getFloat(at(row)) : Memory.getDouble(at(row))) + 0.0;
    }

    /// Marks the rows that are not the same as the one before them, and leaves other marks alone.
    void markChanges(int first, int count, boolean[] marked) {
        int from = first == 0 ? 1 : 0;
        if (flagOffset < 0 && encoding.width() <= Long.BYTES && !isFloating()) {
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
        if (encoding == Encoding.VIEWS) {
            return Strings.equal(
                    Views.address(at(one)), Views.length(at(one)), Views.address(at(other)), Views.length(at(other)));
        }
        return isFloating()
                ? Double.compare(floating(one), floating(other)) == 0
                : low(one) == low(other) && high(one) == high(other);
    }

    private long at(int row) {
        return values + (long) row * stride;
    }
}
