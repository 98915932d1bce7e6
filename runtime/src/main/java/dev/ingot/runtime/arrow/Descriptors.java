package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;

/// Describes one of a caller's vectors, off the heap. A nested value is the address of a descriptor and an index.
///
/// ```
/// 0          8                   16      24
/// | validity | values or offsets | bytes | the descriptor of each child ... |
/// ```
///
/// The buffers are in Arrow's canonical layout for the type. A map's one child is the struct of its entries.
final class Descriptors {
    private static final int VALIDITY = 0;
    private static final int VALUES = 8;
    private static final int BYTES = 16;
    private static final int CHILDREN = 24;

    private Descriptors() {}

    static long create(Allocator allocator, long validity, long values, long bytes, long... children) {
        long descriptor = allocator.allocate(CHILDREN + (long) children.length * Long.BYTES);
        Memory.putLong(descriptor + VALIDITY, validity);
        Memory.putLong(descriptor + VALUES, values);
        Memory.putLong(descriptor + BYTES, bytes);
        for (int child = 0; child < children.length; child++) {
            Memory.putLong(descriptor + CHILDREN + (long) child * Long.BYTES, children[child]);
        }
        return descriptor;
    }

    static boolean isNull(long descriptor, int index) {
        long validity = Memory.getLong(descriptor + VALIDITY);
        return validity != 0 && !Bitmaps.get(validity, index);
    }

    static long values(long descriptor) {
        return Memory.getLong(descriptor + VALUES);
    }

    static int offset(long descriptor, int index) {
        return Memory.getInt(values(descriptor) + (long) index * Integer.BYTES);
    }

    static long bytes(long descriptor) {
        return Memory.getLong(descriptor + BYTES);
    }

    static long child(long descriptor, int child) {
        return Memory.getLong(descriptor + CHILDREN + (long) child * Long.BYTES);
    }
}
