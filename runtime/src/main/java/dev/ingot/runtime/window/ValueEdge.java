package dev.ingot.runtime.window;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.sort.Gallop;
import dev.ingot.runtime.sort.RowColumn;
import dev.ingot.runtime.sort.SortKey;

/// The rows whose key equals the current row's `base` plus a constant, which is exact and cannot overflow. From a NULL
/// no offset leads anywhere but to the other NULLs.
record ValueEdge(SortKey order, RowColumn key, RowColumn base, long deltaLow, long deltaHigh) implements FrameEdge {
    /// An edge mostly moves on by a few rows, and those are quicker tried than searched.
    private static final int STEPS = 8;

    @Override
    public void find(Places places, int past, int[] edges) {
        boolean narrow = key.isNarrowInteger() && Int128.fitsLong(deltaLow, deltaHigh);
        int edge = places.row(0);
        for (int i = 0; i < places.count(); i++) {
            int row = places.row(i);
            int start = places.partitionStart(i);
            int end = places.partitionEnd(i);
            edge = Math.max(edge, start);
            int stepped = narrow && !key.isNull(row) ? step(base.low(row), past, start, end, edge) : -1;
            edge = stepped >= 0 ? stepped : Gallop.first(start, end, edge, other -> compare(other, row) >= past);
            edges[i] = edge;
        }
    }

    /// The edge, if it lies at `guess` or just after it, and otherwise -1.
    private int step(long from, int past, int start, int end, int guess) {
        long limit = from + deltaLow;
        if (((from ^ limit) & (deltaLow ^ limit)) < 0 || (guess > start && reaches(guess - 1, limit, past))) {
            return -1;
        }
        for (int edge = guess; edge - guess < STEPS; edge++) {
            if (edge == end || reaches(edge, limit, past)) {
                return edge;
            }
        }
        return -1;
    }

    private boolean reaches(int row, long limit, int past) {
        if (key.isNull(row)) {
            return !order.nullsFirst();
        }
        long low = order.ascending() ? limit : key.low(row);
        long high = order.ascending() ? key.low(row) : limit;
        return past == 0 ? high >= low : high > low;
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
