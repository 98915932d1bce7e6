package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.Simd;
import dev.ingot.runtime.vector.ColumnVector;

/// A predicate on single values. It knows nothing of NULLs or dictionaries, and any thread may use it.
interface ValueMatcher {
    /// The [#sparsity] of a test that takes a few SIMD instructions a vector: about one survivor to a cache line.
    static int cheap(int width) {
        return Simd.ENABLED ? 64 / width : 1;
    }

    /// Sets bit `i` of `mask` if the value in row `selection[i]` passes, and clears it otherwise.
    void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace);

    /// Testing every row is quicker than picking out the survivors for as long as one row in this many survives.
    /// At 1, the test sees only survivors and never a NULL, as it must if it follows addresses.
    ///
    /// @param width the bytes of a value
    default int sparsity(int width) {
        return 1;
    }

    default ValueMatcher negatedIf(boolean negated) {
        return negated ? new Negation(this) : this;
    }

    record Negation(ValueMatcher positive) implements ValueMatcher {
        @Override
        public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
            positive.test(vector, selection, count, mask, workspace);
            Masks.not(mask, count);
        }

        @Override
        public int sparsity(int width) {
            return positive.sparsity(width);
        }
    }
}
