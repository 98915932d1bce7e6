package dev.ingot.runtime.arrow;

import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Views;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// A column that is not in one of Ingot's encodings, and so is written to scratch memory a batch at a time.
record Expanded(Encoding encoding, long validity, @Nullable Dictionary dictionary, Filler filler)
        implements StoredColumn {
    /// A column of NULLs, whose zeros serve as both values and validity.
    static final StoredColumn NULLS = new StoredColumn() {
        @Override
        public int scratchWidth() {
            return 1;
        }

        @Override
        public ColumnVector read(int row, int count, long scratch) {
            Memory.fill(scratch, count, (byte) 0);
            return new ColumnVector(Encoding.INT8, scratch, scratch);
        }
    };

    interface Filler {
        /// Writes the `count` rows from `first` on as the values of `target`.
        void fill(int first, int count, ColumnVector target);
    }

    @Override
    public int scratchWidth() {
        return encoding.width();
    }

    @Override
    public ColumnVector read(int row, int count, long scratch) {
        ColumnVector target =
                new ColumnVector(encoding, scratch, validity == 0 ? 0 : validity + (row >>> 3), 0, dictionary);
        filler.fill(row, count, target);
        return target;
    }

    static Expanded booleans(long bits, long validity) {
        return new Expanded(Encoding.INT8, validity, null, (first, count, target) -> {
            for (int row = 0; row < count; row += Byte.SIZE) {
                // Each byte of the word gets a copy, keeps its own bit of it, and carries that into its top bit.
                long copies = Byte.toUnsignedLong(Memory.getByte(bits + ((first + row) >>> 3))) * ByteMasks.EACH_BYTE;
                long tops = (copies & 0x8040201008040201L) + 0x7F7F7F7F7F7F7F7FL;
                Memory.putLong(target.values() + row, (tops >>> 7) & ByteMasks.EACH_BYTE);
            }
        });
    }

    /// Integers or codes, which `value` gives for each row that is not NULL.
    static Expanded integers(
            Encoding encoding, long validity, @Nullable Dictionary dictionary, IntToLongFunction value) {
        return new Expanded(encoding, validity, dictionary, (first, count, target) -> {
            for (int row = 0; row < count; row++) {
                Integers.put(
                        target.values(),
                        encoding.width(),
                        row,
                        target.isNull(row) ? 0 : value.applyAsLong(first + row));
            }
        });
    }

    static Expanded unsignedLongs(long values, long validity) {
        return new Expanded(Encoding.INT128, validity, null, (first, count, target) -> {
            for (int row = 0; row < count; row++) {
                long slot = target.values() + (long) row * Encoding.INT128.width();
                Memory.putLong(slot, Integers.get(values, Long.BYTES, first + row));
                Memory.putLong(slot + Long.BYTES, 0);
            }
        });
    }

    static Expanded views(CheckedVector.StringAccess strings, long validity) {
        return new Expanded(Encoding.VIEWS, validity, null, (first, count, target) -> {
            for (int row = 0; row < count; row++) {
                if (!target.isNull(row)) {
                    Views.put(
                            target.values() + (long) row * Views.BYTES,
                            strings.address().applyAsLong(first + row),
                            strings.length().applyAsInt(first + row));
                }
            }
        });
    }
}
