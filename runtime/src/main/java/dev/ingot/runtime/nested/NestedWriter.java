package dev.ingot.runtime.nested;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds nested values on a stack: push the parts, then end the array or struct, which takes their place.
///
/// Bytes are pushed by reference, and must stay where they are until the value that holds them is ended. For one
/// thread.
public final class NestedWriter {
    /// The stack is on the heap, outside any budget, so it has a limit of its own.
    public static final int MOST_PARTS = 1 << 24;

    private static final int FIRST_CAPACITY = 16;

    private final Arena arena;
    // A part is two words: a number's halves, or an address and a length.
    private long[] words = new long[2 * FIRST_CAPACITY];
    private boolean[] nulls = new boolean[FIRST_CAPACITY];
    private int height;
    private @Nullable PartSet set;
    private @Nullable IndexSort sorter;

    /// @param arena holds the values that are ended
    public NestedWriter(Arena arena) {
        this.arena = arena;
    }

    /// The number of parts on the stack, which marks where an array starts.
    public int height() {
        return height;
    }

    /// Drops the parts above `mark`.
    public void truncate(int mark) {
        height = mark;
    }

    public boolean isNull(int part) {
        return nulls[part];
    }

    /// The first of a part's [Words].
    public long first(int part) {
        return words[2 * part];
    }

    public long second(int part) {
        return words[2 * part + 1];
    }

    /// The writer's one set, emptied, with room for `capacity` parts.
    public PartSet emptySet(long capacity) {
        if (set == null) {
            set = new PartSet(this);
        }
        set.reset(capacity);
        return set;
    }

    /// A value as its [Words], which mean nothing if it is NULL.
    public void pushWords(long first, long second, boolean isNull) {
        push(isNull ? 0 : first, isNull ? 0 : second, isNull);
    }

    /// The writer's one sorter, for a sort that runs no other before it has finished.
    public IndexSort sorter() {
        if (sorter == null) {
            sorter = new IndexSort();
        }
        return sorter;
    }

    public void swap(int one, int other) {
        long first = first(one);
        long second = second(one);
        boolean isNull = nulls[one];
        set(one, first(other), second(other), nulls[other]);
        set(other, first, second, isNull);
    }

    /// Pushes an array without NULLs, and gives the address of its slots for the caller to fill.
    public long pushFullArray(int count, int width) {
        return pushValidity(count, (long) count * width);
    }

    /// Pushes the array of structs that pairs up the elements of the topmost arrays, one for each field. Those have
    /// `count` elements each, of at most eight bytes and none NULL. There are at most eight fields.
    public void pushZipped(int count, PackedStruct entry) {
        int fields = entry.fields();
        int mark = height - fields;
        int stride = entry.fixedBytes();
        long offsetBytes = (count + 1L) * Integer.BYTES;
        long offsets = pushValidity(count, offsetBytes + (long) count * stride);
        long structs = offsets + offsetBytes;
        int start = (int) (structs - first(height - 1));
        Memory.putInt(offsets, start);
        for (int index = 0; index < count; index++) {
            Memory.putInt(offsets + (index + 1L) * Integer.BYTES, start + (index + 1) * stride);
            Memory.putByte(structs + (long) index * stride, (byte) ((1 << fields) - 1));
        }
        for (int field = 0; field < fields; field++) {
            long slots = PackedArray.slots(first(mark + field));
            int width = entry.encoding(field).width();
            long target = structs + entry.offset(field);
            for (int index = 0; index < count; index++, target += stride) {
                Integers.put(target, width, 0, Integers.get(slots, width, index));
            }
        }
    }

    /// Pushes an array without NULLs, and gives the address of the `bytes` bytes after its validity.
    private long pushValidity(int count, long bytes) {
        int slotsOffset = PackedArray.slotsOffset(count);
        long array = SlotArrays.withValidity(arena, count, slotsOffset + bytes);
        pushBytes(array, (int) (slotsOffset + bytes));
        return array + slotsOffset;
    }

    public void pushCopy(int part) {
        push(first(part), second(part), nulls[part]);
    }

    public void pushNull() {
        push(0, 0, true);
    }

    public void pushNulls(int count) {
        for (int i = 0; i < count; i++) {
            pushNull();
        }
    }

    /// Any value that is carried as an integer, or an unscaled decimal of any width.
    public void pushLong(long value) {
        push(value, value >> 63, false);
    }

    public void pushWide(long low, long high) {
        push(low, high, false);
    }

    public void pushFloat(float value) {
        push(Float.floatToIntBits(value), 0, false);
    }

    public void pushDouble(double value) {
        push(Double.doubleToLongBits(value), 0, false);
    }

    /// A string or a nested value.
    public void pushBytes(long address, int length) {
        push(address, length, false);
    }

    public void pushBytes(byte[] bytes) {
        pushBytes(arena.copyOf(bytes), bytes.length);
    }

    /// A row of a vector in any encoding.
    public void push(ColumnVector vector, int row) {
        Dictionary dictionary = vector.dictionary();
        if (vector.isNull(row)) {
            pushNull();
        } else if (dictionary != null) {
            push(dictionary.entries(), (int) Integers.get(vector, row));
        } else if (vector.encoding() == Encoding.OFFSETS || vector.encoding() == Encoding.VIEWS) {
            pushBytes(Strings.address(vector, row), Strings.length(vector, row));
        } else {
            pushSlot(
                    vector.encoding(),
                    vector.values() + (long) row * vector.encoding().width());
        }
    }

    /// An element of an array whose elements have `encoding`.
    public void pushElement(long array, Encoding encoding, int index) {
        if (PackedArray.isNull(array, index)) {
            pushNull();
        } else if (encoding == Encoding.OFFSETS) {
            pushBytes(PackedArray.address(array, index), PackedArray.length(array, index));
        } else {
            pushSlot(encoding, PackedArray.slots(array) + (long) index * encoding.width());
        }
    }

    public void pushElements(long array, Encoding encoding) {
        for (int index = 0, count = PackedArray.count(array); index < count; index++) {
            pushElement(array, encoding, index);
        }
    }

    /// Writes a part as an element of an array that [SlotArrays] started.
    public void putElement(int part, long array, int index, int width) {
        putSlot(part, width, PackedArray.slots(array) + (long) index * width);
        if (nulls[part]) {
            SlotArrays.setNull(array, index);
        }
    }

    public void pushField(long struct, PackedStruct layout, int field) {
        int offset = layout.offset(field);
        if (PackedStruct.isNull(struct, field)) {
            pushNull();
        } else if (layout.encoding(field) == Encoding.OFFSETS) {
            pushBytes(PackedStruct.address(struct, offset), PackedStruct.length(struct, offset));
        } else {
            pushSlot(layout.encoding(field), struct + offset);
        }
    }

    /// Makes an array of the parts above `mark`.
    ///
    /// @param encoding as [PackedArray#encoding] gives it
    public void endArray(int mark, Encoding encoding) {
        packArray(mark, 1, height - mark, encoding, mark);
    }

    /// Makes a map of the parts above `mark`: a key, its value, the next key. The caller has checked the keys.
    public void endMap(int mark, Encoding keys, Encoding values, PackedStruct layout) {
        int count = (height - mark) / 2;
        packArray(mark, 2, count, keys, height);
        packArray(mark + 1, 2, count, values, height);
        endStruct(layout);
        collapse(mark);
    }

    /// Makes a struct of the topmost parts, one for each field.
    public void endStruct(PackedStruct layout) {
        int fields = layout.fields();
        int mark = height - fields;
        long size = layout.fixedBytes();
        for (int field = 0; field < fields; field++) {
            size += layout.encoding(field) == Encoding.OFFSETS ? words[2 * (mark + field) + 1] : 0;
        }
        long struct = arena.allocate(checkSize(size));
        int end = layout.fixedBytes();
        int validity = 0;
        for (int field = 0; field < fields; field++) {
            long slot = struct + layout.offset(field);
            validity = ((field & 7) == 0 ? 0 : validity) | (nulls[mark + field] ? 0 : 1) << (field & 7);
            Memory.putByte(struct + (field >>> 3), (byte) validity);
            if (layout.encoding(field) == Encoding.OFFSETS) {
                int length = putBytes(mark + field, struct + end);
                Memory.putInt(slot, end);
                Memory.putInt(slot + Integer.BYTES, length);
                end += length;
            } else {
                putSlot(mark + field, layout.encoding(field).width(), slot);
            }
        }
        height = mark;
        pushBytes(struct, (int) size);
    }

    /// The length of the topmost part, a string or a nested value.
    public int length() {
        return (int) words[2 * height - 1];
    }

    /// Takes off the topmost part, a string or a nested value, and gives its address. Ask for [#length] first.
    public long pop() {
        height--;
        return words[2 * height];
    }

    /// Takes off the topmost part, a string or a nested value, and writes it as one of [Views].
    public void popTo(long view) {
        int length = length();
        Views.put(view, pop(), length);
    }

    /// Takes off the topmost part, and puts it in the place of the one at `index`.
    public void popInto(int index) {
        height--;
        words[2 * index] = words[2 * height];
        words[2 * index + 1] = words[2 * height + 1];
        nulls[index] = nulls[height];
    }

    /// Moves the topmost part, a string or a nested value, down to `mark`.
    public void collapse(int mark) {
        int length = length();
        long address = pop();
        height = mark;
        pushBytes(address, length);
    }

    /// Makes an array of `count` parts that lie `stride` apart, and leaves it as the topmost part, at `place`.
    private void packArray(int first, int stride, int count, Encoding encoding, int place) {
        int end = first + count * stride;
        boolean spans = encoding == Encoding.OFFSETS;
        int slotsOffset = PackedArray.slotsOffset(count);
        long fixed = slotsOffset + (count + (spans ? 1L : 0L)) * encoding.width();
        long size = fixed;
        for (int part = first; spans && part < end; part += stride) {
            size += second(part);
        }
        long array = SlotArrays.withValidity(arena, count, size);
        if (spans) {
            packSpans(first, stride, count, array, (int) fixed);
        } else {
            for (int index = 0, width = encoding.width(); index < count; index++) {
                putElement(first + index * stride, array, index, width);
            }
        }
        height = place;
        pushBytes(array, (int) size);
    }

    private void packSpans(int first, int stride, int count, long array, int start) {
        long slot = array + PackedArray.slotsOffset(count);
        int end = start;
        for (int index = 0, part = first; index < count; index++, part += stride, slot += Integer.BYTES) {
            Memory.putInt(slot, end);
            end += putBytes(part, array + end);
            if (nulls[part]) {
                SlotArrays.setNull(array, index);
            }
        }
        Memory.putInt(slot, end);
    }

    private int putBytes(int part, long target) {
        int length = (int) words[2 * part + 1];
        Strings.copy(words[2 * part], target, length);
        return length;
    }

    private void putSlot(int part, int width, long slot) {
        if (width < Long.BYTES) {
            Integers.put(slot, width, 0, first(part));
            return;
        }
        Memory.putLong(slot, first(part));
        if (width > Long.BYTES) {
            Memory.putLong(slot + Long.BYTES, second(part));
        }
    }

    private void pushSlot(Encoding encoding, long slot) {
        switch (encoding) {
            case INT128 -> pushWide(Memory.getLong(slot), Memory.getLong(slot + Long.BYTES));
            case FLOAT32 -> pushFloat(Memory.getFloat(slot));
            case FLOAT64 -> pushDouble(Memory.getDouble(slot));
            default -> pushLong(Integers.get(slot, encoding.width(), 0));
        }
    }

    private void push(long first, long second, boolean isNull) {
        if (height == nulls.length) {
            grow();
        }
        set(height++, first, second, isNull);
    }

    private void set(int part, long first, long second, boolean isNull) {
        words[2 * part] = first;
        words[2 * part + 1] = second;
        nulls[part] = isNull;
    }

    private void grow() {
        checkCount(height + 1);
        nulls = Arrays.copyOf(nulls, 2 * height);
        words = Arrays.copyOf(words, 4 * height);
    }

    public static void checkCount(long parts) {
        if (parts > MOST_PARTS) {
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "an array or map would have more than " + MOST_PARTS + " parts");
        }
    }

    public static int checkSize(long bytes) {
        Cancellation.pollIfLong(bytes);
        if (bytes > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "a value would be larger than 2 GB");
        }
        return (int) bytes;
    }
}
