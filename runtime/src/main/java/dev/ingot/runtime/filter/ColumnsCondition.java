package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.CompareKernel;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.vector.ColumnVector;

/// Compares two columns of integers.
record ColumnsCondition(int left, CompareOp op, int right) implements Condition {
    @Override
    public void apply(BatchColumns batch, Survivors survivors, Workspace workspace) {
        survivors.selectIfSparserThan(ValueMatcher.cheap(Integer.BYTES));
        ColumnVector lefts = withoutNulls(left, batch, survivors, workspace);
        if (survivors.count() == 0) {
            return;
        }
        ColumnVector rights = withoutNulls(right, batch, survivors, workspace);
        long candidates = survivors.candidates();
        int count = survivors.candidateCount();
        int width = Math.max(Workspace.widthOf(lefts), Workspace.widthOf(rights));
        long a = Workspace.pack(lefts, candidates, count, width, workspace.values);
        long b = Workspace.pack(rights, candidates, count, width, workspace.otherValues);
        switch (op) {
            case EQUAL, NOT_EQUAL -> CompareKernel.compare(a, b, width, count, true, workspace.mask);
            case LESS, GREATER_OR_EQUAL -> CompareKernel.compare(a, b, width, count, false, workspace.mask);
            case GREATER, LESS_OR_EQUAL -> CompareKernel.compare(b, a, width, count, false, workspace.mask);
        }
        if (op == CompareOp.NOT_EQUAL || op == CompareOp.GREATER_OR_EQUAL || op == CompareOp.LESS_OR_EQUAL) {
            Masks.not(workspace.mask, count);
        }
        survivors.keep(workspace.mask);
    }

    private static ColumnVector withoutNulls(int column, BatchColumns batch, Survivors survivors, Workspace workspace) {
        ColumnVector vector = batch.decoded(column, survivors.candidates(), survivors.candidateCount());
        survivors.keepNulls(vector, false, workspace);
        return vector;
    }
}
