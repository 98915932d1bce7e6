package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

/// The values of one field of a result, wherever they lie: a column of a batch, or parts of nested values.
sealed interface ResultValues {
    int count();

    boolean isNull(int index);

    /// False only if no value is NULL.
    boolean mayHaveNulls();

    boolean isTrue(int index);

    /// Writes all the values, `width` bytes each. NULLs become zeros, so that a result shows no stale memory.
    void copyFixed(long target, int width);

    long stringAddress(int index);

    int stringLength(int index);

    /// One field of each struct, or the keys or the values of each map. That of a NULL is NULL.
    default ResultValues field(PackedStruct layout, int field) {
        OfParts parts = new OfParts();
        int offset = layout.offset(field);
        Encoding encoding = layout.encoding(field);
        for (int index = 0; index < count(); index++) {
            if (isNull(index) || PackedStruct.isNull(stringAddress(index), field)) {
                parts.addNull();
                continue;
            }
            long struct = stringAddress(index);
            if (encoding == Encoding.OFFSETS) {
                parts.add(PackedStruct.address(struct, offset), PackedStruct.length(struct, offset));
            } else {
                parts.add(struct + offset, encoding.width());
            }
        }
        return parts;
    }

    /// The elements of all the arrays.
    default ResultValues elements(Encoding encoding) {
        OfParts parts = new OfParts();
        for (int index = 0; index < count(); index++) {
            if (!isNull(index)) {
                parts.addElements(stringAddress(index), encoding);
            }
        }
        return parts;
    }

    record OfVector(ColumnVector vector, int count) implements ResultValues {
        @Override
        public boolean isNull(int index) {
            return vector.isNull(index);
        }

        @Override
        public boolean mayHaveNulls() {
            return vector.validity() != 0;
        }

        @Override
        public boolean isTrue(int index) {
            return Integers.get(plain(), place(index)) != 0;
        }

        @Override
        public void copyFixed(long target, int width) {
            ColumnVector plain = plain();
            boolean sameWidth = plain.encoding().width() == width;
            if (sameWidth && vector.dictionary() == null && !mayHaveNulls()) {
                Memory.copy(vector.values(), target, (long) count * width);
                return;
            }
            if (width == Long.BYTES && vector.dictionary() == null && !mayHaveNulls()) {
                long values = vector.values();
                int stored = vector.encoding().width();
                for (int row = 0; row < count; row++) {
                    Memory.putLong(target + (long) row * Long.BYTES, Integers.get(values, stored, row));
                }
                return;
            }
            for (int row = 0; row < count; row++) {
                if (isNull(row)) {
                    Integers.put(target, width, row, 0);
                } else if (sameWidth) {
                    Strings.copy(plain.values() + (long) place(row) * width, target + (long) row * width, width);
                } else {
                    Integers.put(target, width, row, Integers.get(plain, place(row)));
                }
            }
        }

        private ColumnVector plain() {
            Dictionary dictionary = vector.dictionary();
            return dictionary == null ? vector : dictionary.entries();
        }

        /// Where [#plain()] holds a row's value.
        private int place(int row) {
            return vector.dictionary() == null ? row : (int) Integers.get(vector, row);
        }

        @Override
        public long stringAddress(int index) {
            return Strings.address(vector, index);
        }

        @Override
        public int stringLength(int index) {
            return Strings.length(vector, index);
        }
    }

    /// Parts of nested values, each by the place of its slot or its bytes.
    record OfParts(LongArrayList addresses, IntArrayList lengths) implements ResultValues {
        private static final int NULL = -1;

        OfParts() {
            this(new LongArrayList(), new IntArrayList());
        }

        private void add(long address, int length) {
            addresses.addLong(address);
            lengths.addInt(length);
        }

        private void addNull() {
            add(0, NULL);
        }

        private void addElements(long array, Encoding encoding) {
            for (int index = 0; index < PackedArray.count(array); index++) {
                if (PackedArray.isNull(array, index)) {
                    addNull();
                } else if (encoding == Encoding.OFFSETS) {
                    add(PackedArray.address(array, index), PackedArray.length(array, index));
                } else {
                    add(PackedArray.slots(array) + (long) index * encoding.width(), encoding.width());
                }
            }
        }

        @Override
        public int count() {
            return lengths.size();
        }

        @Override
        public boolean isNull(int index) {
            return lengths.getInt(index) == NULL;
        }

        @Override
        public boolean mayHaveNulls() {
            return true;
        }

        @Override
        public boolean isTrue(int index) {
            return Memory.getByte(addresses.getLong(index)) != 0;
        }

        @Override
        public void copyFixed(long target, int width) {
            for (int index = 0; index < count(); index++) {
                int length = lengths.getInt(index);
                if (length == width) {
                    Strings.copy(addresses.getLong(index), target + (long) index * width, width);
                } else {
                    Integers.put(
                            target,
                            width,
                            index,
                            length == NULL ? 0 : Integers.get(addresses.getLong(index), length, 0));
                }
            }
        }

        @Override
        public long stringAddress(int index) {
            return addresses.getLong(index);
        }

        @Override
        public int stringLength(int index) {
            return lengths.getInt(index);
        }
    }
}
