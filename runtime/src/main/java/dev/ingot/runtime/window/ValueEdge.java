package dev.ingot.runtime.window;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.sort.RowColumn;
import dev.ingot.runtime.sort.SortKey;

/// The rows whose key equals the current row's `base` plus a constant, which is exact and cannot overflow. From a NULL
/// no offset leads anywhere but to the other NULLs.
record ValueEdge(SortKey order, RowColumn key, RowColumn base, long deltaLow, long deltaHigh) implements FrameEdge {
    @Override
    public void find(Places places, int past, int[] edges) {
        int edge = places.row(0);
        for (int i = 0; i < places.count(); i++) {
            int row = places.row(i);
            edge = Gallop.first(
                    places.partitionStart(i), places.partitionEnd(i), edge, other -> compare(other, row) >= past);
            edges[i] = edge;
        }
    }

    /// Whether `other` comes before the edge of `row`, at it, or after it.
    private int compare(int other, int row) {
        if (key.isNull(other) || key.isNull(row)) {
            int nullsLast = Boolean.compare(key.isNull(other), key.isNull(row));
            return order.nullsFirst() ? -nullsLast : nullsLast;
        }
        int ascending =
                key.isFloating() ? Double.compare(key.floating(other), base.floating(row)) : compareExactly(other, row);
        return order.ascending() ? ascending : -ascending;
    }

    private int compareExactly(int other, int row) {
        long keyLow = key.low(other);
        long keyHigh = key.high(other);
        long baseLow = base.low(row);
        long baseHigh = base.high(row);
        long high = Int128.subtractHigh(keyLow, keyHigh, baseLow, baseHigh);
        if (((keyHigh ^ baseHigh) & (keyHigh ^ high)) < 0) {
            return keyHigh < 0 ? -1 : 1; // the distance is beyond 128 bits, and so beyond any offset
        }
        return Int128.compare(keyLow - baseLow, high, deltaLow, deltaHigh);
    }
}
