package dev.ingot.runtime.nested;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;

/// Reads an array, which is a small Arrow vector behind its count.
///
/// ```
/// | count: 4 | validity: a bit an element | count slots in the element's plain encoding |
/// | count: 4 | validity: a bit an element | count + 1 offsets of 4 bytes | bytes |
/// ```
///
/// The second form holds strings and nested values. Its offsets count from the array's start.
public final class PackedArray {
    static final int VALIDITY_OFFSET = Integer.BYTES;

    private PackedArray() {}

    public static Encoding encoding(DataType element) {
        Encoding plain = Encoding.plain(element);
        return plain == Encoding.VIEWS ? Encoding.OFFSETS : plain;
    }

    public static int count(long array) {
        return Memory.getInt(array);
    }

    public static boolean isNull(long array, int index) {
        return validity(array, index) == 0;
    }

    /// 0 for a NULL, and otherwise 1.
    static int validity(long array, int index) {
        return validityByte(array, index) >> (index & 7) & 1;
    }

    /// The eight bits of the validity among which is that of an element.
    public static int validityByte(long array, int index) {
        return Memory.getByte(array + VALIDITY_OFFSET + (index >>> 3));
    }

    /// The number of elements that are not NULL.
    public static int countPresent(long array) {
        int present = 0;
        for (long next = array + VALIDITY_OFFSET, end = slots(array); next < end; next++) {
            present += Integer.bitCount(Byte.toUnsignedInt(Memory.getByte(next)));
        }
        return present;
    }

    public static boolean hasNull(long array) {
        int count = count(array);
        return count > Byte.SIZE
                ? countPresent(array) < count
                : count > 0 && Memory.getByte(array + VALIDITY_OFFSET) != (byte) ((1 << count) - 1);
    }

    /// The address of the first slot or offset.
    public static long slots(long array) {
        return array + slotsOffset(count(array));
    }

    /// Where an element that is a string or a nested value starts.
    public static long address(long array, int index) {
        return array + Memory.getInt(slots(array) + (long) index * Integer.BYTES);
    }

    public static int length(long array, int index) {
        long offset = slots(array) + (long) index * Integer.BYTES;
        return Memory.getInt(offset + Integer.BYTES) - Memory.getInt(offset);
    }

    /// The elements in place. Its validity is not padded to whole words.
    public static ColumnVector vector(long array, Encoding encoding) {
        return new ColumnVector(
                encoding, slots(array), array + VALIDITY_OFFSET, encoding == Encoding.OFFSETS ? array : 0, null);
    }

    public static int slotsOffset(int count) {
        return VALIDITY_OFFSET + ((count + 7) >>> 3);
    }
}
