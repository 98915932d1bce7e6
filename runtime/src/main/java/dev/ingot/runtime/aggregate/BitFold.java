package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;

/// Combines integers bit by bit. The state of an AND holds the complement, so that zeros are where it starts too.
///
/// @param complement -1 for AND, and else 0
public record BitFold(long complement, boolean exclusive) implements Aggregator {
    public static final BitFold AND = new BitFold(-1, false);
    public static final BitFold OR = new BitFold(0, false);
    public static final BitFold XOR = new BitFold(0, true);

    @Override
    public int stateBytes() {
        return Long.BYTES;
    }

    public void update(Arena arena, long state, long value, long sign) {
        fold(state, value ^ complement);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        fold(state, Memory.getLong(other));
    }

    public ScalarFunction finisher(DataType type) {
        return Finishers.bind(type, BitFold.class, "bits", complement);
    }

    public static long bits(FunctionContext context, long state, int length, long complement) {
        context.isNull = false;
        return Memory.getLong(state) ^ complement;
    }

    private void fold(long state, long bits) {
        long old = Memory.getLong(state);
        Memory.putLong(state, exclusive ? old ^ bits : old | bits);
    }

    @Override
    public boolean isFlat() {
        return true;
    }
}
