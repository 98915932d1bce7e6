package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;

/// Whether a string has a prefix, a suffix, and some infixes in order between them.
final class PatternMatcher implements StringMatcher {
    private final Literal prefix;
    private final Infixes infixes;
    private final Literal suffix;

    PatternMatcher(ScanFilter.Matches pattern, Arena constants) {
        prefix = Literal.of(pattern.prefix(), constants);
        infixes = new Infixes(Literal.of(pattern.infixes(), constants), (byte) 0);
        suffix = Literal.of(pattern.suffix(), constants);
    }

    @Override
    public boolean passes(long address, int length) {
        int middleEnd = length - suffix.length();
        return prefix.length() <= middleEnd
                && prefix.isAt(address)
                && suffix.isAt(address + middleEnd)
                && infixes.occurIn(address + prefix.length(), address + middleEnd);
    }

    @Override
    public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        if (prefix.length() > 0) {
            testStart(vector, selection, count, mask, workspace);
            confirm(vector, selection, count, mask);
        } else if (suffix.length() == 0 && !infixes.isEmpty()) {
            infixes.search(vector, selection, count, mask);
        } else {
            StringMatcher.super.test(vector, selection, count, mask, workspace);
        }
    }

    /// Finds the strings that start as the prefix does, for as many bytes as a key holds.
    private void testStart(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        int bytes = Math.min(prefix.length(), StringKeys.MOST_BYTES);
        StringKeys keys = new StringKeys(bytes, bytes);
        long wanted = keys.of(prefix.address(), prefix.length());
        keys.write(vector, selection, count, workspace.values);
        RangeKernel.integers(workspace.values, Long.BYTES, count, new Range(wanted, wanted), mask);
    }
}
