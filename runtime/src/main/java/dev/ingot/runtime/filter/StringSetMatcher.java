package dev.ingot.runtime.filter;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/// Whether a string is one of some constants.
///
/// A key is all there is to a short string, so only long strings whose keys pass are compared in full.
final class StringSetMatcher implements StringMatcher {
    private final StringKeys summary;

    private final List<Literal> sorted;
    private final NumberMatcher keys;
    private final boolean keysAreExact;

    StringSetMatcher(List<Bytes> values, Arena constants) {
        sorted = Literal.of(new TreeSet<>(values), constants);
        int longest = sorted.stream().mapToInt(Literal::length).max().orElse(0);
        summary = new StringKeys(Math.min(longest, StringKeys.MOST_BYTES), 255);
        List<Long> valueKeys = new ArrayList<>();
        for (Literal value : sorted) {
            valueKeys.add(summary.of(value.address(), value.length()));
        }
        keys = IntegerMatchers.of(valueKeys, constants);
        keysAreExact = longest <= summary.bytes();
    }

    @Override
    public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        summary.write(vector, selection, count, workspace.values);
        keys.testPacked(workspace.values, Long.BYTES, count, mask, workspace);
        if (!keysAreExact) {
            confirm(vector, selection, count, mask);
        }
    }

    @Override
    public boolean passes(long address, int length) {
        int low = 0;
        int high = sorted.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            Literal value = sorted.get(middle);
            if (Strings.compare(value.address(), value.length(), address, length) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low == high
                && sorted.get(low).length() == length
                && sorted.get(low).isAt(address);
    }
}
