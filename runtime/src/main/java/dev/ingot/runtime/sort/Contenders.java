package dev.ingot.runtime.sort;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.kernel.SelectKernel;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// Picks the rows of a batch that the first key alone does not put after a bound. For one thread.
final class Contenders {
    private final KeyField lead;
    private final int valueOffset;
    private final int flagOffset;
    private final Arena arena;
    private int capacity;
    private long mask;
    private long selection;

    Contenders(SortKey first, RowLayout layout, Arena arena) {
        this.lead = KeyField.of(first, layout).getFirst();
        this.valueOffset = layout.valueOffset(first.column());
        this.flagOffset = layout.flagOffset(first.column());
        this.arena = arena;
    }

    /// The rows that [#pick] picked last.
    long selection() {
        return selection;
    }

    /// Returns how many rows may beat or tie the stored row `bound`.
    int pick(Batch batch, long bound) {
        int rows = batch.rows();
        if (rows > capacity) {
            capacity = Math.max(rows, 2 * capacity);
            mask = arena.allocate(Masks.bytesFor(capacity));
            selection = arena.allocate((long) (capacity + SelectKernel.SLACK) * Integer.BYTES);
        }
        ColumnVector vector = batch.columns().get(lead.key().column());
        boolean boundIsNull = RowLayout.isNull(bound, flagOffset);
        long value = bound + valueOffset;
        if (vector.validity() == 0 && !boundIsNull && maskWithKernel(vector, rows, value)) {
            int count = Masks.count(mask, rows);
            SelectKernel.select(mask, rows, count, selection);
            return count;
        }
        long boundLead = boundIsNull ? lead.ofNull() : lead.ofValue(value);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            if (contends(vector, row, boundLead, value)) {
                Selections.put(selection, count++, row);
            }
        }
        return count;
    }

    private boolean maskWithKernel(ColumnVector vector, int rows, long bound) {
        boolean ascending = lead.key().ascending();
        int width = vector.encoding().width();
        if (lead.kind() == KeyField.Kind.INTEGER && width <= Long.BYTES) {
            long value = Integers.get(bound, width, 0);
            Range range = ascending ? new Range(Long.MIN_VALUE, value) : new Range(value, Long.MAX_VALUE);
            RangeKernel.integers(vector.values(), width, rows, range, mask);
            return true;
        }
        if (vector.encoding() != Encoding.FLOAT64 || !Double.isFinite(Memory.getDouble(bound))) {
            return false;
        }
        // NaN lies in no range, so the greater values are found as those that are not less.
        double value = Memory.getDouble(bound);
        RangeKernel.doubles(
                vector.values(), rows, Double.NEGATIVE_INFINITY, ascending ? value : Math.nextDown(value), mask);
        if (!ascending) {
            Masks.not(mask, rows);
        }
        return true;
    }

    private boolean contends(ColumnVector vector, int row, long boundLead, long bound) {
        if (vector.isNull(row)) {
            return Long.compareUnsigned(lead.ofNull(), boundLead) <= 0;
        }
        if (lead.kind() != KeyField.Kind.TEXT) {
            return Long.compareUnsigned(
                            lead.ofValue(vector.values()
                                    + (long) row * vector.encoding().width()),
                            boundLead)
                    <= 0;
        }
        // No string gives the same word as NULL.
        if (boundLead == lead.ofNull()) {
            return !lead.key().nullsFirst();
        }
        int order = Strings.compare(
                Strings.address(vector, row), Strings.length(vector, row), Views.address(bound), Views.length(bound));
        return lead.key().ascending() ? order <= 0 : order >= 0;
    }
}
