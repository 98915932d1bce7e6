package dev.ingot.runtime.store;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Copies rows of a batch into an arena, so that they outlive it.
record BatchCopier(List<ColumnFormat> formats) {
    Batch copy(Batch batch, int from, int rows, Arena arena) {
        List<ColumnVector> columns = new ArrayList<>(formats.size());
        for (int column = 0; column < formats.size(); column++) {
            ColumnVector vector = batch.columns().get(column);
            Encoding encoding = KeptRows.encodingOf(vector.encoding());
            long bytes = (long) rows * encoding.width();
            long values = arena.allocate(bytes);
            boolean stable = formats.get(column).guarantees().stable();
            if (vector.encoding() == Encoding.OFFSETS || (encoding == Encoding.VIEWS && !stable)) {
                copyStrings(vector, from, rows, values, stable ? null : arena);
            } else {
                Memory.copy(vector.values() + (long) from * encoding.width(), values, bytes);
            }
            long validity = vector.validity() == 0 ? 0 : copyBits(vector.validity(), from, rows, arena);
            columns.add(new ColumnVector(encoding, values, validity, 0, vector.dictionary()));
        }
        return new Batch(rows, columns);
    }

    private static void copyStrings(ColumnVector vector, int from, int rows, long views, @Nullable Arena arena) {
        for (int i = 0; i < rows; i++) {
            if (!vector.isNull(from + i)) {
                long address = Strings.address(vector, from + i);
                int length = Strings.length(vector, from + i);
                Views.put(
                        views + (long) i * Views.BYTES,
                        arena == null ? address : arena.copyOf(address, length),
                        length);
            }
        }
    }

    private static long copyBits(long bitmap, int from, int rows, Arena arena) {
        long bytes = Bitmaps.bytesFor(rows);
        long copy = arena.allocate(bytes);
        if (from == 0) {
            Memory.copy(bitmap, copy, bytes);
            return copy;
        }
        Memory.fill(copy, bytes, (byte) 0);
        for (int i = 0; i < rows; i++) {
            if (Bitmaps.get(bitmap, from + i)) {
                Bitmaps.set(copy, i);
            }
        }
        return copy;
    }
}
