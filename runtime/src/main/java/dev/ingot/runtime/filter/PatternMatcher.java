package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// Whether a string has a prefix, a suffix, and some infixes in order between them.
///
/// Most strings lack an infix, and most are shorter than a few vectors. So wherever strings lie end to end, all their
/// bytes are searched at once for the longest infix, and only the strings in which it turns up are looked at.
final class PatternMatcher implements StringMatcher {
    /// Views are searched together across gaps of this many bytes, such as the lengths in a Parquet page.
    private static final int WIDEST_GAP = Integer.BYTES;

    /// Rows with offsets are searched together while at least one in this many is selected.
    private static final int SPARSEST_SEARCH = 4;

    private final Literal prefix;
    private final Literal[] infixes;
    private final Literal suffix;
    private final Literal longestInfix;

    PatternMatcher(ScanFilter.Matches pattern, Arena constants) {
        prefix = Literal.of(pattern.prefix(), constants);
        infixes = Literal.of(pattern.infixes(), constants).toArray(Literal[]::new);
        suffix = Literal.of(pattern.suffix(), constants);
        Literal longest = new Literal(0, 0);
        for (Literal infix : infixes) {
            longest = infix.length() > longest.length() ? infix : longest;
        }
        longestInfix = longest;
    }

    @Override
    public boolean passes(long address, int length) {
        int from = prefix.length();
        int to = length - suffix.length();
        if (from > to || !prefix.isAt(address) || !suffix.isAt(address + to)) {
            return false;
        }
        for (Literal infix : infixes) {
            int found = infix.indexIn(address + from, to - from);
            if (found < 0) {
                return false;
            }
            from += found + infix.length();
        }
        return true;
    }

    @Override
    public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        if (longestInfix.length() == 0 || prefix.length() + suffix.length() > 0) {
            StringMatcher.super.test(vector, selection, count, mask, workspace);
            return;
        }
        Masks.clear(mask, count);
        for (int from = 0; from < count; ) {
            int to = endOfRun(vector, selection, from, count);
            search(vector, selection, from, to, mask);
            from = to;
        }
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
            end += gap + Views.length(view);
            if (gap < 0 || gap > WIDEST_GAP || end - start > Integer.MAX_VALUE) {
                return i;
            }
        }
        return count;
    }

    private void search(ColumnVector vector, long selection, int from, int to, long mask) {
        long end = end(vector, Selections.get(selection, to - 1));
        for (int i = from; i < to; i++) {
            long start = Strings.address(vector, Selections.get(selection, i));
            int found = longestInfix.indexIn(start, (int) (end - start));
            if (found < 0) {
                return;
            }
            // The first string that can hold this occurrence or a later one.
            while (end(vector, Selections.get(selection, i)) < start + found + longestInfix.length()) {
                i++;
            }
            int row = Selections.get(selection, i);
            if (passes(Strings.address(vector, row), Strings.length(vector, row))) {
                Bitmaps.set(mask, i);
            }
        }
    }

    private static long end(ColumnVector vector, int row) {
        return Strings.address(vector, row) + Strings.length(vector, row);
    }
}
