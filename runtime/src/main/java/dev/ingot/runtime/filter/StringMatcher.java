package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;

/// A test that can look at one string at a time.
interface StringMatcher extends ValueMatcher {
    boolean passes(long address, int length);

    @Override
    default void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long word = 0;
            for (int i = first, end = first + Masks.blockRows(count, first); i < end; i++) {
                int row = Selections.get(selection, i);
                word |= (passes(Strings.address(vector, row), Strings.length(vector, row)) ? 1L : 0L) << i;
            }
            Masks.putWord(mask, first, word);
        }
    }
}
