package dev.ingot.runtime.host;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A column whose values are on the Java heap. Several threads read it at once.
public interface HeapColumn {
    /// Writes `count` values, from `row` on, into the arena.
    ColumnVector read(int row, int count, Arena arena);

    /// Values that [JavaValues#toConstant] converts to `type`.
    static HeapColumn ofObjects(DataType type, IntFunction<@Nullable Object> values) {
        return (row, count, arena) -> {
            List<@Nullable Object> constants = new ArrayList<>(count);
            for (int index = 0; index < count; index++) {
                constants.add(JavaValues.toConstant(values.apply(row + index), type));
            }
            return Cells.vectorOf(type, constants, arena);
        };
    }

    /// A copy of the first `rows` elements of an array whose elements have `type`.
    static HeapColumn copyOf(DataType type, Object array, int rows) {
        return switch (array) {
            case byte[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case short[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case int[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case long[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case float[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case double[] values -> ofNumbers(type, MemorySegment.ofArray(Arrays.copyOf(values, rows)));
            case boolean[] values -> {
                boolean[] copy = Arrays.copyOf(values, rows);
                yield ofObjects(type, row -> copy[row]);
            }
            default -> {
                Object[] copy = Arrays.copyOf((Object[]) array, rows);
                yield ofObjects(type, row -> copy[row]);
            }
        };
    }

    private static HeapColumn ofNumbers(DataType type, MemorySegment numbers) {
        Encoding encoding = Encoding.plain(type);
        return (row, count, arena) -> {
            long bytes = (long) count * encoding.width();
            long values = arena.allocate(bytes);
            MemorySegment.copy(numbers, (long) row * encoding.width(), Memory.segment(values, bytes), 0, bytes);
            return new ColumnVector(encoding, values, 0);
        };
    }
}
