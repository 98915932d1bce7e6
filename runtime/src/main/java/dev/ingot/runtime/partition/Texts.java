package dev.ingot.runtime.partition;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;

/// Lays the selected strings of a vector end to end. A NULL becomes empty.
final class Texts {
    private Texts() {}

    static long length(ColumnVector vector, long selection, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            total += vector.isNull(row) ? 0 : Strings.length(vector, row);
        }
        return total;
    }

    /// Carries on from the offset at `offsets`, writes the `count` that follow it, and returns the last.
    static int append(ColumnVector vector, long selection, int count, long offsets, long bytes) {
        int end = Memory.getInt(offsets);
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            if (!vector.isNull(row)) {
                int length = Strings.length(vector, row);
                Strings.copy(Strings.address(vector, row), bytes + end, length);
                end += length;
            }
            Memory.putInt(offsets + 4L * (i + 1), end);
        }
        return end;
    }
}
