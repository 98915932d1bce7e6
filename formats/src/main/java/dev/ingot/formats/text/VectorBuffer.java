package dev.ingot.formats.text;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Views;

/// The memory of one column of a batch, in its type's plain encoding.
public final class VectorBuffer {
    private final Encoding encoding;
    private final int width;
    private final long values;
    private final long validity;
    private final long validityBytes;
    private boolean hasNulls = true;

    public VectorBuffer(DataType type, Allocator allocator, int capacity) {
        encoding = Encoding.plain(type);
        width = encoding.width();
        validityBytes = Math.ceilDiv(capacity, Long.SIZE) * (long) Long.BYTES;
        values = allocator.allocate((long) capacity * width);
        validity = allocator.allocate(validityBytes);
    }

    /// Starts a batch, in which no row is NULL yet.
    public void reset() {
        if (hasNulls) {
            Memory.fill(validity, validityBytes, (byte) -1);
            hasNulls = false;
        }
    }

    public void putNull(int row) {
        hasNulls = true;
        Bitmaps.clear(validity, row);
        put(row, 0, 0);
    }

    /// Stores a number's bits or halves, or a string's address and length.
    public void put(int row, long first, long second) {
        long slot = values + (long) row * width;
        if (width == Long.BYTES) {
            Memory.putLong(slot, first);
        } else if (encoding == Encoding.VIEWS) {
            Views.put(slot, first, (int) second);
        } else if (encoding == Encoding.INT128) {
            Memory.putLong(slot, first);
            Memory.putLong(slot + Long.BYTES, second);
        } else {
            Integers.put(slot, width, 0, first);
        }
    }

    public long values() {
        return values;
    }

    public ColumnVector vector() {
        return new ColumnVector(encoding, values, hasNulls ? validity : 0);
    }
}
