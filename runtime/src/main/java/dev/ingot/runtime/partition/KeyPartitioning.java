package dev.ingot.runtime.partition;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.util.List;

/// Assigns rows to `1 << bits` partitions by a hash of some columns, which differs from one JVM to the next. Keys that
/// SQL takes for the same meet whatever their encodings: both zeros, all NaNs, all NULLs, a code and its string.
///
/// @param level chooses the hash, so that a partition of one level is spread over all those of the next
public record KeyPartitioning(List<Integer> keys, int bits, int level) {
    public static final KeyPartitioning NONE = new KeyPartitioning(List.of(), 0, 0);

    private static final long NULL_WORD = Long.MIN_VALUE + 1;

    public int partitions() {
        return 1 << bits;
    }

    /// Writes each row's partition as an `int`. Only strings may have a dictionary.
    ///
    /// @param numbers has room for a `long` a row
    public void assign(Batch batch, List<ColumnFormat> formats, long numbers) {
        int rows = batch.rows();
        long seed = Hashing.mix(level);
        for (int row = 0; row < rows; row++) {
            Memory.putLong(numbers + 8L * row, seed);
        }
        for (int key : keys) {
            addWords(batch.columns().get(key), formats.get(key).type(), rows, numbers);
            Hashing.mixAll(numbers, rows, numbers);
        }
        int mask = partitions() - 1;
        for (int row = 0; row < rows; row++) {
            Selections.put(numbers, row, Memory.getInt(numbers + 8L * row) & mask);
        }
    }

    private static void addWords(ColumnVector vector, DataType type, int rows, long hashes) {
        switch (type.carrier()) {
            case BYTES -> addStrings(vector, type, rows, hashes);
            case FLOAT, DOUBLE -> addFloats(vector, rows, hashes);
            case BOOLEAN, INT, LONG, WIDE -> addIntegers(vector, rows, hashes);
        }
    }

    private static void addIntegers(ColumnVector vector, int rows, long hashes) {
        long values = vector.values();
        int width = vector.encoding().width();
        for (int row = 0; row < rows; row++) {
            long word = Integers.get(values, width, row);
            if (width > Long.BYTES) {
                // The high half adds nothing where it is only the sign, as it is in a narrower encoding.
                word += (Memory.getLong(values + 16L * row + Long.BYTES) - (word >> 63)) * 0x9E3779B97F4A7C15L;
            }
            add(hashes, row, vector.isNull(row) ? NULL_WORD : word);
        }
    }

    private static void addFloats(ColumnVector vector, int rows, long hashes) {
        boolean single = vector.encoding() == Encoding.FLOAT32;
        for (int row = 0; row < rows; row++) {
            double value =
                    single ? Memory.getFloat(vector.values() + 4L * row) : Memory.getDouble(vector.values() + 8L * row);
            add(hashes, row, vector.isNull(row) ? NULL_WORD : Double.doubleToLongBits(value + 0.0));
        }
    }

    private static void addStrings(ColumnVector vector, DataType type, int rows, long hashes) {
        ValueOrder order = ValueOrder.isEqualAsBytes(type) ? null : new ValueOrder(type);
        for (int row = 0; row < rows; row++) {
            long word = NULL_WORD;
            if (!vector.isNull(row)) {
                long address = Strings.address(vector, row);
                int length = Strings.length(vector, row);
                word = order == null ? Strings.hash(address, length) : order.hash(address, length);
            }
            add(hashes, row, word);
        }
    }

    private static void add(long hashes, int row, long word) {
        Memory.putLong(hashes + 8L * row, Memory.getLong(hashes + 8L * row) + word);
    }
}
