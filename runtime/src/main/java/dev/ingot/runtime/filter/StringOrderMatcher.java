package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Strings;

/// Compares a string with a constant.
record StringOrderMatcher(CompareOp op, Literal value) implements StringMatcher {
    @Override
    public boolean passes(long address, int length) {
        return op.holds(Strings.compare(address, length, value.address(), value.length()));
    }

    /// The same test of the codes of a sorted dictionary. `op` is an inequality, so those that pass lie at one end.
    ValueMatcher onCodes(Dictionary sorted) {
        boolean leastPass = op.holds(-1);
        int low = 0;
        int high = sorted.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (passes(Strings.address(sorted.entries(), middle), Strings.length(sorted.entries(), middle))
                    == leastPass) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return IntegerMatchers.of(new Range(low, Long.MAX_VALUE)).negatedIf(leastPass);
    }
}
