package dev.ingot.runtime.nested;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;

/// Writes a [PackedArray] of fixed-width elements in place, which needs no stack since each slot's address is known.
///
/// An array starts without NULLs. Its maker then fills every slot, that of a NULL with zeros.
public final class SlotArrays {
    private static final int BOTH_PRESENT = 0b11;

    private SlotArrays() {}

    public static long start(Arena arena, int count, int width) {
        return withValidity(arena, count, PackedArray.slotsOffset(count) + (long) count * width);
    }

    /// The bytes of an array that has been started.
    public static int length(int count, int width) {
        return PackedArray.slotsOffset(count) + count * width;
    }

    public static void setNull(long array, int index) {
        Bitmaps.clear(array + PackedArray.VALIDITY_OFFSET, index);
    }

    /// Copies a run of elements, NULL or not, to the index `at` of an array that has been started.
    public static void copy(long source, int first, int count, long target, int at, int width) {
        Strings.copy(
                PackedArray.slots(source) + (long) first * width,
                PackedArray.slots(target) + (long) at * width,
                count * width);
        if (PackedArray.hasNull(source)) {
            for (int index = 0; index < count; index++) {
                if (PackedArray.isNull(source, first + index)) {
                    setNull(target, at + index);
                }
            }
        }
    }

    /// Keeps the first `count` elements, and gives the array's new address: the header moves up, so no slot has to.
    public static long shorten(long array, int count) {
        long slots = PackedArray.slots(array);
        long shorter = slots - PackedArray.slotsOffset(count);
        int lastByte = Math.max(count - 1, 0) >>> 3;
        int lastBits = Memory.getByte(array + PackedArray.VALIDITY_OFFSET + lastByte) & usedBits(count);
        if (lastByte > 0) {
            Memory.copy(array + PackedArray.VALIDITY_OFFSET, shorter + PackedArray.VALIDITY_OFFSET, lastByte);
        }
        // An empty array has no validity, and its count then overwrites this byte.
        Memory.putByte(slots - 1, (byte) lastBits);
        Memory.putInt(shorter, count);
        return shorter;
    }

    /// The array of the structs that pair up two arrays of one length, whose slots have at most eight bytes.
    public static long pairs(Arena arena, long left, int leftWidth, long right, int rightWidth) {
        int count = PackedArray.count(left);
        int slotsOffset = PackedArray.slotsOffset(count);
        int stride = 1 + leftWidth + rightWidth;
        long array = withValidity(arena, count, pairsLength(count, leftWidth, rightWidth));
        int start = slotsOffset + (count + 1) * Integer.BYTES;
        Memory.putInt(array + slotsOffset, start);
        for (int index = 0, next = start; index < count; index++) {
            long pair = array + next;
            Memory.putByte(pair, (byte) BOTH_PRESENT);
            Integers.put(pair + 1, leftWidth, 0, Integers.get(left + slotsOffset, leftWidth, index));
            Integers.put(pair + 1 + leftWidth, rightWidth, 0, Integers.get(right + slotsOffset, rightWidth, index));
            next += stride;
            Memory.putInt(array + slotsOffset + (index + 1L) * Integer.BYTES, next);
        }
        if (PackedArray.hasNull(left) || PackedArray.hasNull(right)) {
            for (int index = 0; index < count; index++) {
                int present = PackedArray.validity(left, index) | PackedArray.validity(right, index) << 1;
                Memory.putByte(array + start + (long) index * stride, (byte) present);
            }
        }
        return array;
    }

    public static long pairsLength(int count, int leftWidth, int rightWidth) {
        return PackedArray.slotsOffset(count)
                + Integer.BYTES
                + (long) count * (Integer.BYTES + 1 + leftWidth + rightWidth);
    }

    /// An array of `length` bytes in all, with its count and a validity that has no NULL.
    public static long withValidity(Arena arena, int count, long length) {
        long array = arena.allocate(Math.max(NestedWriter.checkSize(length), Long.BYTES));
        if (count <= Integer.SIZE) {
            // One word holds the header. What it writes past that is overwritten by the slots.
            Memory.putLong(array, count | ((1L << count) - 1) << Integer.SIZE);
        } else {
            fillHeader(array, count);
        }
        return array;
    }

    private static void fillHeader(long array, int count) {
        int lastByte = (count - 1) >>> 3;
        Memory.putInt(array, count);
        Memory.fill(array + PackedArray.VALIDITY_OFFSET, lastByte, (byte) -1);
        Memory.putByte(array + PackedArray.VALIDITY_OFFSET + lastByte, (byte) usedBits(count));
    }

    /// The bits of the validity's last byte that stand for elements.
    private static int usedBits(int count) {
        return 0xFF >>> (-count & 7);
    }
}
