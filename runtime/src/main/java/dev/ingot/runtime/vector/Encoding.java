package dev.ingot.runtime.vector;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;

/// How a vector lays out its values. Integers are signed, and decimals are unscaled integers of any width that fits.
public enum Encoding {
    /// Also booleans, as 0 and 1.
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    INT128(16),
    FLOAT32(4),
    FLOAT64(8),
    /// Arrow's string layout: one more 32-bit offset than there are rows, into [ColumnVector#bytes()].
    OFFSETS(4),
    /// Strings as [Views].
    VIEWS(16);

    private final int width;

    Encoding(int width) {
        this.width = width;
    }

    /// The bytes that each row takes in [ColumnVector#values()].
    public int width() {
        return width;
    }

    /// The narrowest encoding that holds every integer of `range`.
    public static Encoding narrowest(Range range) {
        long magnitude = Math.max(range.max(), ~range.min());
        if (magnitude <= Byte.MAX_VALUE) {
            return INT8;
        }
        if (magnitude <= Short.MAX_VALUE) {
            return INT16;
        }
        return magnitude <= Integer.MAX_VALUE ? INT32 : INT64;
    }

    /// Fails unless [#OFFSETS] reach so many bytes.
    public static void checkOffsetsReach(long bytes) {
        if (bytes > Integer.MAX_VALUE) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "the strings of one batch of a column exceed 2 GB");
        }
    }

    /// The encoding that holds any value of `type`.
    public static Encoding plain(DataType type) {
        if (type == Primitive.TINYINT || type == Primitive.VOID) {
            return INT8;
        }
        return switch (type.carrier()) {
            case BOOLEAN -> INT8;
            case INT -> type == Primitive.SMALLINT ? INT16 : INT32;
            case LONG -> INT64;
            case WIDE -> INT128;
            case FLOAT -> FLOAT32;
            case DOUBLE -> FLOAT64;
            case BYTES -> VIEWS;
        };
    }
}
