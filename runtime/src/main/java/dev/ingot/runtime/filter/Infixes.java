package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.SearchKernel;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.List;

/// Some constants that must occur in a string, in order and without overlapping.
///
/// Most strings lack the first of them, and most are no longer than a vector or two. So wherever strings lie end to
/// end, all their bytes are searched at once, and only those in which the first infix turns up are looked at.
final class Infixes {
    /// Views are searched together across gaps of this many bytes, such as the lengths in a Parquet page.
    private static final int WIDEST_GAP = Integer.BYTES;

    /// Rows with offsets are searched together while at least one in this many is selected.
    private static final int SPARSEST_SEARCH = 4;

    private final Literal[] infixes;
    private final byte ignored;

    /// @param ignored bits that every byte of the infixes has, and that those of strings need not
    Infixes(List<Literal> infixes, byte ignored) {
        this.ignored = ignored;
        this.infixes = infixes.stream().filter(infix -> infix.length() > 0).toArray(Literal[]::new);
    }

    boolean isEmpty() {
        return infixes.length == 0;
    }

    boolean occurIn(long start, long end) {
        return occurIn(0, start, end, end);
    }

    /// Sets bit `i` of `mask` if they occur in row `selection[i]`, and clears it otherwise. There must be an infix.
    void search(ColumnVector vector, long selection, int count, long mask) {
        Masks.clear(mask, count);
        for (int from = 0; from < count; ) {
            int to = endOfRun(vector, selection, from, count);
            searchRun(vector, selection, from, to, mask);
            from = to;
        }
    }

    /// Whether the infixes from number `first` on occur between two addresses. Memory may be read up to `readable`,
    /// which lets a short string be searched with one whole vector.
    private boolean occurIn(int first, long start, long end, long readable) {
        long from = start;
        for (int i = first; i < infixes.length; i++) {
            Literal infix = infixes[i];
            long searched = Math.min(Math.max(end - from, (long) infix.length() + SearchKernel.STEP), readable - from);
            int found = infix.indexIn(from, (int) searched, ignored);
            from += found + infix.length();
            if (found < 0 || from > end) {
                return false;
            }
        }
        return true;
    }

    /// The end of the selected strings from `from` on that lie close together, in order, in one buffer.
    private static int endOfRun(ColumnVector vector, long selection, int from, int count) {
        if (vector.encoding() == Encoding.OFFSETS) {
            return Selections.get(selection, count - 1) < count * SPARSEST_SEARCH ? count : from + 1;
        }
        long start = Strings.address(vector, Selections.get(selection, from));
        long end = start;
        for (int i = from; i < count; i++) {
            long view = vector.values() + (long) Selections.get(selection, i) * Views.BYTES;
            long gap = Views.address(view) - end;
            end = Views.address(view) + Views.length(view);
            if (gap < 0 || gap > WIDEST_GAP || end - start > Integer.MAX_VALUE) {
                return i;
            }
        }
        return count;
    }

    private void searchRun(ColumnVector vector, long selection, int from, int to, long mask) {
        Literal first = infixes[0];
        long runEnd = end(vector, Selections.get(selection, to - 1));
        for (int i = from; i < to; ) {
            long start = Strings.address(vector, Selections.get(selection, i));
            int found = first.indexIn(start, (int) (runEnd - start), ignored);
            if (found < 0) {
                return;
            }
            long after = start + found + first.length();
            i = firstReaching(vector, selection, i, after);
            int row = Selections.get(selection, i);
            // An occurrence that starts before the string is none of its own, and the search resumes at the string.
            if (Strings.address(vector, row) <= start + found) {
                if (occurIn(1, after, end(vector, row), runEnd)) {
                    Bitmaps.set(mask, i);
                }
                i++;
            }
        }
    }

    /// The first selected string from `from` on that ends at `address` or later. There must be one.
    private static int firstReaching(ColumnVector vector, long selection, int from, long address) {
        int i = from;
        if (vector.encoding() == Encoding.OFFSETS) {
            long ends = vector.values() + Integer.BYTES;
            long offset = address - vector.bytes();
            while (Memory.getInt(ends + 4L * Selections.get(selection, i)) < offset) {
                i++;
            }
        } else {
            while (end(vector, Selections.get(selection, i)) < address) {
                i++;
            }
        }
        return i;
    }

    private static long end(ColumnVector vector, int row) {
        return Strings.address(vector, row) + Strings.length(vector, row);
    }
}
