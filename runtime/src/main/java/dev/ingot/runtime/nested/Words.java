package dev.ingot.runtime.nested;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;

/// Reads a part of a nested value as the two words that [NestedWriter] and [ValueOrder] work on: an integer and its
/// sign, the halves of a decimal, the bits of a floating-point number, or an address and a length.
///
/// Each method takes the `width` of the part's slot, or [#SPAN] for a string or a nested value.
public final class Words {
    public static final int SPAN = 0;

    private static final int WIDE = 2 * Long.BYTES;

    private Words() {}

    public static int width(DataType type) {
        return width(PackedArray.encoding(type));
    }

    public static int width(Encoding encoding) {
        return encoding == Encoding.OFFSETS ? SPAN : encoding.width();
    }

    /// Whether a slot of the width is at most one word.
    public static boolean isNarrow(int width) {
        return width != SPAN && width != WIDE;
    }

    public static long firstOfElement(long array, int index, int width) {
        return width == SPAN ? PackedArray.address(array, index) : Integers.get(PackedArray.slots(array), width, index);
    }

    public static long secondOfElement(long array, int index, int width) {
        return width == SPAN
                ? PackedArray.length(array, index)
                : high(PackedArray.slots(array) + (long) index * width, width);
    }

    public static long firstOfField(long struct, int offset, int width) {
        return width == SPAN ? PackedStruct.address(struct, offset) : Integers.get(struct + offset, width, 0);
    }

    public static long secondOfField(long struct, int offset, int width) {
        return width == SPAN ? PackedStruct.length(struct, offset) : high(struct + offset, width);
    }

    private static long high(long slot, int width) {
        return width == WIDE ? Memory.getLong(slot + Long.BYTES) : Integers.get(slot, width, 0) >> 63;
    }
}
