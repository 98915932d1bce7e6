package dev.ingot.runtime.filter;

import dev.ingot.runtime.vector.ColumnVector;

/// A test of fixed-width values, which are first packed side by side so that one kernel serves any selection.
interface NumberMatcher extends ValueMatcher {
    void testPacked(long values, int width, int count, long mask, Workspace workspace);

    @Override
    default void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        int width = Workspace.widthOf(vector);
        testPacked(Workspace.pack(vector, selection, count, width, workspace.values), width, count, mask, workspace);
    }
}
