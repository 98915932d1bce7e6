package dev.ingot.codegen.value;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Strings;
import java.util.Objects;

/// What generated code calls that is not a SQL function.
public final class Support {
    private Support() {}

    public static long least(long left, long right) {
        return Math.min(left, right);
    }

    public static long greatest(long left, long right) {
        return Math.max(left, right);
    }

    /// `slot`, checked. A range that follows from a decimal's precision is only as true as the file that claims it.
    public static long checkedSlot(long slot, long slots) {
        return Objects.checkIndex(slot, slots);
    }

    public static boolean isNull(long validity, long position) {
        return validity != 0 && !Bitmaps.get(validity, (int) position);
    }

    public static long keep(Arena arena, long address, int length) {
        long copy = arena.allocate(length);
        Strings.copy(address, copy, length);
        return copy;
    }

    public static void failSum(DataType type) {
        throw new QueryException(
                type instanceof IntervalType ? SqlState.INTERVAL_OVERFLOW : SqlState.OUT_OF_RANGE,
                "the sum overflows " + type.sql());
    }

    public static void failSecondRow() {
        throw new QueryException(SqlState.MORE_THAN_ONE_ROW, "a subquery used as a value returned more than one row");
    }

    /// Lets a `try_` function give NULL for an error in its operands, but not for running out of memory.
    public static void forgiveBadData(QueryException error) {
        if (error.state().endsTheQuery()) {
            throw error;
        }
    }
}
