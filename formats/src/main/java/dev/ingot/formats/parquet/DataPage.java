package dev.ingot.formats.parquet;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Views;
import org.jspecify.annotations.Nullable;

/// A page being read: its values, and the levels that say where they belong.
final class DataPage {

    /// Multiplying by this gathers the low bit of each byte in the top byte.
    private static final long GATHER_BITS = 0x0102_0408_1020_4080L;

    private final @Nullable HybridReader repetitions;
    private final @Nullable HybridReader definitions;
    private final int presentLevel;
    private final ValueReader values;
    private final Buffer withNulls;
    private int nextRow;

    DataPage(
            @Nullable HybridReader repetitions,
            @Nullable HybridReader definitions,
            int presentLevel,
            ValueReader values,
            Buffer withNulls) {
        this.repetitions = repetitions;
        this.definitions = definitions;
        this.presentLevel = presentLevel;
        this.values = values;
        this.withNulls = withNulls;
    }

    ValueReader values() {
        return values;
    }

    /// The next levels of a leaf in a nested column. Those that the page leaves out are 0, and are not written.
    void readLevels(byte[] repetitionLevels, byte[] definitionLevels, int count) {
        if (repetitions != null) {
            Memory.getBytes(repetitions.read(count).values(), repetitionLevels, 0, count);
        }
        if (definitions != null) {
            Memory.getBytes(definitions.read(count).values(), definitionLevels, 0, count);
        }
    }

    /// At most a batch of the rows of a flat column, counted from the start of the page. They come after those read
    /// before.
    ColumnVector read(int first, int rows) {
        skip(first - nextRow);
        nextRow = first + rows;
        if (definitions == null || definitions.skipRepeats(presentLevel, rows)) {
            return values.read(rows);
        }
        long flags = flags(definitions, rows);
        long bitmapBytes = Bitmaps.bytesFor(rows);
        long validity = withNulls.reserve(bitmapBytes + (long) rows * Views.BYTES);
        int present = pack(flags, rows, validity);
        ColumnVector dense = values.read(present);
        if (present == rows) {
            return dense;
        }
        spread(dense, flags, rows, validity + bitmapBytes);
        return new ColumnVector(dense.encoding(), validity + bitmapBytes, validity, 0, dense.dictionary());
    }

    private void skip(int rows) {
        int present = rows;
        if (definitions != null && rows > 0 && !definitions.skipRepeats(presentLevel, rows)) {
            present = 0;
            for (int left = rows; left > 0; left -= QueryResources.MAX_BATCH_ROWS) {
                int count = Math.min(left, QueryResources.MAX_BATCH_ROWS);
                present += pack(flags(definitions, count), count, withNulls.reserve(count));
            }
        }
        values.skip(present);
    }

    /// A byte for each row, 1 if it has a value. A field of a struct has several levels that stand for NULL.
    private long flags(HybridReader levels, int rows) {
        long flags = levels.read(rows).values();
        long bias = (0x80 - presentLevel) * ByteMasks.EACH_BYTE;
        for (int row = 0; presentLevel > 1 && row < rows; row += Long.BYTES) {
            Memory.putLong(flags + row, (Memory.getLong(flags + row) + bias) >>> 7 & ByteMasks.EACH_BYTE);
        }
        return flags;
    }

    /// Turns a byte for each row into a bit, and counts those that are set.
    private static int pack(long flags, int rows, long bitmap) {
        Memory.putLong(flags + rows, 0);
        int set = 0;
        for (int row = 0; row < rows; row += Byte.SIZE) {
            long word = Memory.getLong(flags + row);
            Memory.putByte(bitmap + (row >>> 3), (byte) ((word * GATHER_BITS) >>> 56));
            set += Long.bitCount(word);
        }
        return set;
    }

    /// Moves values to their rows without a branch: a NULL gets the next value, or what lies in the slack.
    private static void spread(ColumnVector dense, long flags, int rows, long target) {
        long width = dense.encoding().width();
        long from = dense.values();
        for (int row = 0; row < rows; row++) {
            Memory.putLong(target + row * width, Memory.getLong(from));
            if (width > Long.BYTES) {
                Memory.putLong(target + row * width + Long.BYTES, Memory.getLong(from + Long.BYTES));
            }
            from += Memory.getByte(flags + row) * width;
        }
    }
}
