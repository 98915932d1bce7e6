package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;

/// Keeps at most `bins` pairs of a centre and a count, in order, by joining the two nearest whenever there is one too
/// many: the streaming histogram of Ben-Haim and Tom-Tov. A decimal's centres are in units of its last digit.
public record Histogram(DataType type, int bins) implements Aggregator {
    private static final int COUNT = Double.BYTES;
    private static final int BIN_BYTES = 2 * Double.BYTES;

    public static NestedType.ArrayType resultType(DataType centre) {
        return new NestedType.ArrayType(
                new NestedType.StructType(List.of(new Column("x", centre), new Column("y", Primitive.DOUBLE))));
    }

    @Override
    public int stateBytes() {
        return Growable.BYTES;
    }

    public void update(Arena arena, long state, long word, long unused) {
        add(arena, state, type.isFloating() ? Double.longBitsToDouble(word) : (double) word, 1);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        for (long bin = Growable.items(other); bin < end(other); bin += BIN_BYTES) {
            add(arena, state, Memory.getDouble(bin), Memory.getDouble(bin + COUNT));
        }
    }

    public ScalarFunction finisher() {
        return Finishers.bind(resultType(type), Histogram.class, "histogram", new Layout(type));
    }

    public static long histogram(FunctionContext context, long state, int length, Layout layout) {
        NestedWriter writer = context.nested();
        int mark = writer.height();
        for (long bin = Growable.items(state); bin < end(state); bin += BIN_BYTES) {
            double centre = Memory.getDouble(bin);
            long word = layout.type.isFloating()
                    ? Double.doubleToLongBits(centre)
                    : layout.type instanceof DecimalType ? Math.round(centre) : (long) centre;
            writer.pushLong(word);
            writer.pushDouble(Memory.getDouble(bin + COUNT));
            writer.endStruct(layout.bin);
        }
        writer.endArray(mark, Encoding.OFFSETS);
        return Results.top(context);
    }

    /// How a bin is written.
    public record Layout(DataType type, PackedStruct bin) {
        Layout(DataType type) {
            this(type, new PackedStruct(List.of(type, Primitive.DOUBLE)));
        }

        @Override
        public String toString() {
            return type.sql();
        }
    }

    private void add(Arena arena, long state, double centre, double count) {
        int index = 0;
        for (int high = Growable.size(state); index < high; ) {
            int middle = (index + high) >>> 1;
            long bin = Growable.items(state) + (long) middle * BIN_BYTES;
            int order = Double.compare(Memory.getDouble(bin), centre);
            if (order == 0) {
                Memory.putDouble(bin + COUNT, Memory.getDouble(bin + COUNT) + count);
                return;
            }
            index = order < 0 ? middle + 1 : index;
            high = order < 0 ? high : middle;
        }
        long slot = Growable.append(arena, state, BIN_BYTES, Integer.MAX_VALUE);
        for (long place = Growable.items(state) + (long) index * BIN_BYTES; slot > place; slot -= BIN_BYTES) {
            RowBytes.copy(slot - BIN_BYTES, slot, BIN_BYTES);
        }
        Memory.putDouble(slot, centre);
        Memory.putDouble(slot + COUNT, count);
        if (Growable.size(state) > bins) {
            joinNearest(state);
        }
    }

    private static void joinNearest(long state) {
        long last = end(state) - BIN_BYTES;
        long left = Growable.items(state);
        double leastGap = Double.POSITIVE_INFINITY;
        for (long bin = left; bin < last; bin += BIN_BYTES) {
            double gap = Memory.getDouble(bin + BIN_BYTES) - Memory.getDouble(bin);
            if (gap < leastGap) {
                leastGap = gap;
                left = bin;
            }
        }
        long right = left + BIN_BYTES;
        double leftCount = Memory.getDouble(left + COUNT);
        double rightCount = Memory.getDouble(right + COUNT);
        double count = leftCount + rightCount;
        Memory.putDouble(
                left, Memory.getDouble(left) * (leftCount / count) + Memory.getDouble(right) * (rightCount / count));
        Memory.putDouble(left + COUNT, count);
        for (long bin = right; bin < last; bin += BIN_BYTES) {
            RowBytes.copy(bin + BIN_BYTES, bin, BIN_BYTES);
        }
        Growable.truncate(state, Growable.size(state) - 1);
    }

    private static long end(long state) {
        return Growable.items(state) + (long) Growable.size(state) * BIN_BYTES;
    }
}
