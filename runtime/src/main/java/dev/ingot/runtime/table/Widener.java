package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Selections;
import org.jspecify.annotations.Nullable;

/// Reads a column's integers, or its codes if its format has a dictionary, as 64-bit values. For one thread.
final class Widener {
    private static final ColumnFormat LONGS = ColumnFormat.plain(Primitive.BIGINT);

    private final @Nullable Decoder toCodes;
    private final Decoder toLongs;

    Widener(ColumnFormat format, Allocator allocator, int capacity) {
        toCodes = format.dictionary() == null ? null : new Decoder(format, allocator, capacity);
        toLongs = new Decoder(LONGS, allocator, capacity);
    }

    static boolean suits(ColumnFormat format) {
        return format.dictionary() != null || format.type().carrier().isInteger();
    }

    /// The address of the rows' values, which last until the next call.
    long widen(ColumnVector vector, int rows) {
        ColumnVector integers = vector;
        if (toCodes != null) {
            ColumnVector codes = toCodes.decode(vector, Selections.IDENTITY, rows);
            integers = new ColumnVector(codes.encoding(), codes.values(), codes.validity());
        }
        return toLongs.decode(integers, Selections.IDENTITY, rows).values();
    }
}
