package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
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

    /// The same values of a nested type, as descriptors and indexes.
    OfDescriptors nested();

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

        @Override
        public OfDescriptors nested() {
            OfDescriptors values = new OfDescriptors();
            for (int row = 0; row < count; row++) {
                long slot = vector.values() + (long) row * Views.BYTES;
                if (isNull(row)) {
                    values.add(0, 0);
                } else {
                    values.add(Views.address(slot), Views.length(slot));
                }
            }
            return values;
        }
    }

    /// Values in a caller's vectors. The descriptor is 0 for a part of a value that is itself NULL.
    record OfDescriptors(LongArrayList descriptors, IntArrayList indexes) implements ResultValues {
        OfDescriptors() {
            this(new LongArrayList(), new IntArrayList());
        }

        private void add(long descriptor, int index) {
            descriptors.addLong(descriptor);
            indexes.addInt(index);
        }

        @Override
        public int count() {
            return indexes.size();
        }

        @Override
        public boolean isNull(int index) {
            return descriptors.getLong(index) == 0
                    || Descriptors.isNull(descriptors.getLong(index), indexes.getInt(index));
        }

        @Override
        public boolean mayHaveNulls() {
            return true;
        }

        @Override
        public boolean isTrue(int index) {
            return Bitmaps.get(Descriptors.values(descriptors.getLong(index)), indexes.getInt(index));
        }

        @Override
        public void copyFixed(long target, int width) {
            for (int index = 0; index < count(); index++) {
                if (isNull(index)) {
                    Integers.put(target, width, index, 0);
                } else {
                    long value = Descriptors.values(descriptors.getLong(index)) + (long) indexes.getInt(index) * width;
                    Strings.copy(value, target + (long) index * width, width);
                }
            }
        }

        @Override
        public long stringAddress(int index) {
            return Descriptors.bytes(descriptors.getLong(index)) + start(index);
        }

        @Override
        public int stringLength(int index) {
            return length(index);
        }

        /// The bytes of a string, or the elements of a list or map.
        int length(int index) {
            return Descriptors.offset(descriptors.getLong(index), indexes.getInt(index) + 1) - start(index);
        }

        private int start(int index) {
            return Descriptors.offset(descriptors.getLong(index), indexes.getInt(index));
        }

        @Override
        public OfDescriptors nested() {
            return this;
        }

        /// One field of each struct.
        OfDescriptors field(int field) {
            OfDescriptors values = new OfDescriptors();
            for (int index = 0; index < count(); index++) {
                values.add(
                        isNull(index) ? 0 : Descriptors.child(descriptors.getLong(index), field),
                        indexes.getInt(index));
            }
            return values;
        }

        /// The elements of all the lists or maps.
        OfDescriptors elements() {
            OfDescriptors values = new OfDescriptors();
            for (int index = 0; index < count(); index++) {
                int length = isNull(index) ? 0 : length(index);
                for (int element = 0; element < length; element++) {
                    values.add(Descriptors.child(descriptors.getLong(index), 0), start(index) + element);
                }
            }
            return values;
        }
    }
}
