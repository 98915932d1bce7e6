package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.vector.Strings;

/// Compares a string with a constant.
record StringOrderMatcher(CompareOp op, Literal value) implements StringMatcher {
    @Override
    public boolean passes(long address, int length) {
        return op.holds(Strings.compare(address, length, value.address(), value.length()));
    }
}
