package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;

/// A matcher that can look at one string at a time.
interface StringMatcher extends ValueMatcher {
    boolean passes(long address, int length);

    @Override
    default void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        Masks.clear(mask, count);
        Masks.not(mask, count);
        confirm(vector, selection, count, mask);
    }

    /// Looks at the strings whose bits are set, and clears the bits of those that fail.
    default void confirm(ColumnVector vector, long selection, int count, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            long passed = 0;
            for (long word = Masks.word(mask, first); word != 0; word &= word - 1) {
                int bit = Long.numberOfTrailingZeros(word);
                int row = Selections.get(selection, first + bit);
                passed |= (passes(Strings.address(vector, row), Strings.length(vector, row)) ? 1L : 0L) << bit;
            }
            Masks.putWord(mask, first, passed);
        }
    }
}
