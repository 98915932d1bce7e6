package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import java.util.Objects;

/// Replaces all the codes of a batch with their entries, in one pass that follows no selection.
final class Lookups {
    /// Following a selection, as a [Decoder] does, costs about this many times as much for each row.
    private static final int SPARSITY = 3;

    private Lookups() {}

    /// Whether [#values] is the quickest way to `wanted` of a vector's rows. A code under a NULL must not be followed.
    static boolean suit(ColumnVector vector, int rows, int wanted) {
        Dictionary dictionary = vector.dictionary();
        return dictionary != null
                && vector.validity() == 0
                && wanted * SPARSITY > rows
                && dictionary.entries().encoding().width() >= Integer.BYTES;
    }

    static ColumnVector values(ColumnVector codes, int rows, Buffer output) {
        ColumnVector entries = Objects.requireNonNull(codes.dictionary()).entries();
        int width = entries.encoding().width();
        long target = output.reserve((long) rows * width);
        int codeBytes = codes.encoding().width();
        switch (width) {
            case Integer.BYTES -> ints(codes.values(), codeBytes, rows, entries.values(), target);
            case Long.BYTES -> longs(codes.values(), codeBytes, rows, entries.values(), target);
            default -> pairs(codes.values(), codeBytes, rows, entries.values(), target);
        }
        return new ColumnVector(entries.encoding(), target, 0);
    }

    private static void ints(long codes, int codeBytes, int rows, long entries, long target) {
        for (int row = 0; row < rows; row++) {
            Memory.putInt(target + 4L * row, Memory.getInt(entries + 4 * code(codes, codeBytes, row)));
        }
    }

    private static void longs(long codes, int codeBytes, int rows, long entries, long target) {
        for (int row = 0; row < rows; row++) {
            Memory.putLong(target + 8L * row, Memory.getLong(entries + 8 * code(codes, codeBytes, row)));
        }
    }

    private static void pairs(long codes, int codeBytes, int rows, long entries, long target) {
        for (int row = 0; row < rows; row++) {
            long entry = entries + 16 * code(codes, codeBytes, row);
            long first = Memory.getLong(entry);
            long second = Memory.getLong(entry + 8);
            Memory.putLong(target + 16L * row, first);
            Memory.putLong(target + 16L * row + 8, second);
        }
    }

    /// The JIT moves the tests out of the loop, and is left with a constant stride.
    private static long code(long codes, int codeBytes, int row) {
        if (codeBytes == Byte.BYTES) {
            return Memory.getByte(codes + row);
        }
        return codeBytes == Short.BYTES ? Memory.getShort(codes + 2L * row) : Memory.getInt(codes + 4L * row);
    }
}
