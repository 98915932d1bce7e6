package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Moves;
import dev.ingot.runtime.vector.Selections;

/// One thread's buffers for testing a batch. Each holds a mask, or a value of up to 8 bytes, for every row.
final class Workspace {
    final Allocator allocator;

    /// The rows that the buffers hold: a multiple of 64.
    final int capacity;

    final long values;
    final long otherValues;
    final long mask;
    final long otherMask;

    /// For what a kernel passes between its loops: 16 bytes a row.
    final long kernels;

    Workspace(Allocator allocator, int rows) {
        long maskBytes = Masks.bytesFor(rows);
        this.allocator = allocator;
        capacity = (int) maskBytes * Byte.SIZE;
        long valueBytes = (long) capacity * Long.BYTES;
        values = allocator.allocate(4 * valueBytes + 2 * maskBytes);
        otherValues = values + valueBytes;
        kernels = otherValues + valueBytes;
        mask = kernels + 2 * valueBytes;
        otherMask = mask + maskBytes;
    }

    /// The width in which kernels see a vector. A 128-bit decimal that is filtered here fits in its low half.
    static int widthOf(ColumnVector vector) {
        return Math.min(vector.encoding().width(), Long.BYTES);
    }

    /// The address of the selected values side by side, `width` bytes each: in `buffer`, unless they lie so already.
    static long pack(ColumnVector vector, long selection, int count, int width, long buffer) {
        if (vector.encoding().width() == width && Selections.isDense(selection, count)) {
            return vector.values();
        }
        new Moves(selection, Selections.IDENTITY, count)
                .values(vector.values(), vector.encoding().width(), buffer, width);
        return buffer;
    }
}
