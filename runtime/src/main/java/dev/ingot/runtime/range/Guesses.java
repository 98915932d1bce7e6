package dev.ingot.runtime.range;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import java.util.function.IntToDoubleFunction;

/// Guesses where a value lies among sorted rows by cutting their span evenly, which spares a search most cache misses.
final class Guesses {
    private static final int ROWS_PER_SLOT = 2;

    private final double least;
    private final double scale;
    private final int slots;
    private final long firstRows;

    /// @param magnitude never falls from one row to the next
    Guesses(int from, int to, IntToDoubleFunction magnitude, Allocator allocator) {
        slots = (to - from) / ROWS_PER_SLOT + 1;
        least = from == to ? 0 : magnitude.applyAsDouble(from);
        scale = from == to ? 0 : slots / (magnitude.applyAsDouble(to - 1) - least);
        firstRows = allocator.allocate((long) slots * Integer.BYTES);
        for (int slot = 0, row = from; slot < slots; slot++) {
            while (row < to && slot(magnitude.applyAsDouble(row)) < slot) {
                row++;
            }
            Memory.putInt(firstRows + (long) slot * Integer.BYTES, row);
        }
    }

    int row(double magnitude) {
        return Memory.getInt(firstRows + (long) slot(magnitude) * Integer.BYTES);
    }

    private int slot(double magnitude) {
        return Math.clamp((long) ((magnitude - least) * scale), 0, slots - 1);
    }
}
