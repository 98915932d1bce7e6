package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.DistinctSketch;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Primitive;

/// The HyperLogLog of [DistinctSketch], off the heap and in a size that follows its group. A small group keeps a hash
/// set of *coupons*, each 26 bits of a hash beside its rank, and so counts exactly. Once the set would outgrow the
/// registers it is turned into them.
///
/// ```
/// | coupons or registers | coupons in use: 4 | their capacity, or -1 for registers: 4 |
/// ```
///
/// @param indexBits the logarithm of the number of registers
public record DistinctEstimate(Carrier carrier, int indexBits) implements Aggregator {
    public static final int LEAST_INDEX_BITS = 4;
    public static final int MOST_INDEX_BITS = 26;

    private static final int SIZE = 8;
    private static final int CAPACITY = 12;
    private static final int DENSE = -1;
    private static final int FIRST_CAPACITY = 8;
    private static final int RANK_BITS = Integer.SIZE - MOST_INDEX_BITS;

    /// The index bits that give this relative standard deviation.
    public static double indexBitsFor(double deviation) {
        return Math.ceil(2 * Math.log(1.106 / deviation) / Math.log(2));
    }

    @Override
    public int stateBytes() {
        return CAPACITY + Integer.BYTES;
    }

    public void update(Arena arena, long state, long first, long second) {
        long word = carrier == Carrier.BYTES
                ? DistinctSketch.fold(first, (int) second)
                : carrier == Carrier.WIDE ? first + DistinctSketch.mix(second) : first;
        long hash = DistinctSketch.mix(word + 1);
        int rank = Long.numberOfLeadingZeros(hash | (1L << MOST_INDEX_BITS)) + 1;
        add(arena, state, (int) hash << RANK_BITS | rank);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        long source = Memory.getLong(other);
        int capacity = Memory.getInt(other + CAPACITY);
        if (capacity != DENSE) {
            addAll(arena, state, source, capacity);
            return;
        }
        if (Memory.getInt(state + CAPACITY) != DENSE) {
            resize(arena, state, DENSE);
        }
        for (int register = 0; register < 1 << indexBits; register++) {
            raise(Memory.getLong(state) + register, Memory.getByte(source + register));
        }
    }

    public ScalarFunction finisher() {
        return Finishers.bind(Primitive.BIGINT, DistinctEstimate.class, "distinct", 1 << indexBits);
    }

    public static long distinct(FunctionContext context, long state, int length, int registers) {
        context.isNull = false;
        return Memory.getInt(state + CAPACITY) == DENSE
                ? DistinctSketch.estimate(Memory.getBytes(Memory.getLong(state), registers))
                : Memory.getInt(state + SIZE);
    }

    private void add(Arena arena, long state, int coupon) {
        int capacity = Memory.getInt(state + CAPACITY);
        if (capacity == DENSE) {
            raise(
                    Memory.getLong(state) + ((coupon >>> RANK_BITS) & ((1 << indexBits) - 1)),
                    coupon & ((1 << RANK_BITS) - 1));
        } else {
            addToSet(arena, state, coupon, capacity);
        }
    }

    private void addToSet(Arena arena, long state, int coupon, int capacity) {
        int size = Memory.getInt(state + SIZE);
        if (size >= capacity - capacity / 4) {
            int larger = Math.max(FIRST_CAPACITY, 2 * capacity);
            resize(arena, state, larger * Integer.BYTES > 1 << indexBits ? DENSE : larger);
            add(arena, state, coupon);
            return;
        }
        for (int index = coupon >>> RANK_BITS; ; index++) {
            long slot = Memory.getLong(state) + (long) (index & (capacity - 1)) * Integer.BYTES;
            int held = Memory.getInt(slot);
            if (held == 0 || held == coupon) {
                Memory.putInt(slot, coupon);
                Memory.putInt(state + SIZE, size + (held == 0 ? 1 : 0));
                return;
            }
        }
    }

    private void resize(Arena arena, long state, int capacity) {
        long old = Memory.getLong(state);
        int oldCapacity = Memory.getInt(state + CAPACITY);
        Memory.putLong(state, Growable.zeroed(arena, capacity == DENSE ? 1 << indexBits : capacity * Integer.BYTES));
        Memory.putInt(state + SIZE, 0);
        Memory.putInt(state + CAPACITY, capacity);
        addAll(arena, state, old, oldCapacity);
    }

    private void addAll(Arena arena, long state, long coupons, int capacity) {
        for (int index = 0; index < capacity; index++) {
            int coupon = Memory.getInt(coupons + (long) index * Integer.BYTES);
            if (coupon != 0) {
                add(arena, state, coupon);
            }
        }
    }

    private static void raise(long register, int rank) {
        if (rank > Memory.getByte(register)) {
            Memory.putByte(register, (byte) rank);
        }
    }
}
