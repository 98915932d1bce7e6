package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import java.util.List;

/// Whether a number passes any of a few tests, which are made one after the other.
record AnyMatcher(List<? extends NumberMatcher> tests) implements NumberMatcher {
    @Override
    public void testPacked(long values, int width, int count, long mask, Workspace workspace) {
        if (tests.isEmpty()) {
            Masks.clear(mask, count);
            return;
        }
        tests.getFirst().testPacked(values, width, count, mask, workspace);
        for (int i = 1; i < tests.size(); i++) {
            tests.get(i).testPacked(values, width, count, workspace.otherMask, workspace);
            Masks.or(mask, workspace.otherMask, count);
        }
    }

    @Override
    public int sparsity(int width) {
        return Math.ceilDiv(ValueMatcher.cheap(width), Math.max(tests.size(), 1));
    }
}
