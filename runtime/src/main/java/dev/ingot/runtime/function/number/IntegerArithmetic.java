package dev.ingot.runtime.function.number;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;

/// Checked arithmetic on integers.
///
/// TINYINT, SMALLINT and INT share their methods, which take the type's [#unusedBits].
public final class IntegerArithmetic {
    private IntegerArithmetic() {}

    /// How many of a `long`'s bits an integer type leaves unused.
    public static int unusedBits(DataType type) {
        return switch (type) {
            case Primitive.TINYINT -> Long.SIZE - Byte.SIZE;
            case Primitive.SMALLINT -> Long.SIZE - Short.SIZE;
            case Primitive.INT -> Long.SIZE - Integer.SIZE;
            default -> 0;
        };
    }

    /// The value, which must fit in the type that has these unused bits.
    public static int narrow(long value, int unusedBits) {
        if ((value << unusedBits) >> unusedBits != value) {
            throw outOfRange(value, unusedBits);
        }
        return (int) value;
    }

    private static QueryException outOfRange(long value, int unusedBits) {
        return Errors.outOfRange(
                value,
                switch (Long.SIZE - unusedBits) {
                    case Byte.SIZE -> Primitive.TINYINT;
                    case Short.SIZE -> Primitive.SMALLINT;
                    default -> Primitive.INT;
                });
    }

    public static int addInt(int left, int right, int unusedBits) {
        return narrow((long) left + right, unusedBits);
    }

    public static int subtractInt(int left, int right, int unusedBits) {
        return narrow((long) left - right, unusedBits);
    }

    public static int multiplyInt(int left, int right, int unusedBits) {
        return narrow((long) left * right, unusedBits);
    }

    public static int remainderInt(int left, int right) {
        if (right == 0) {
            throw Errors.divisionByZero();
        }
        return left % right;
    }

    public static long addLong(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) < 0) {
            throw Errors.overflow(left, "+", right, Primitive.BIGINT);
        }
        return sum;
    }

    public static long subtractLong(long left, long right) {
        long difference = left - right;
        if (((left ^ right) & (left ^ difference)) < 0) {
            throw Errors.overflow(left, "-", right, Primitive.BIGINT);
        }
        return difference;
    }

    public static long multiplyLong(long left, long right) {
        long product = left * right;
        if (!Int128.fitsLong(product, Math.multiplyHigh(left, right))) {
            throw Errors.overflow(left, "*", right, Primitive.BIGINT);
        }
        return product;
    }

    public static long divideLong(long left, long right) {
        if (right == 0) {
            throw Errors.divisionByZero();
        }
        if (right == -1 && left == Long.MIN_VALUE) {
            throw Errors.overflow(left, "div", right, Primitive.BIGINT);
        }
        return left / right;
    }

    public static long remainderLong(long left, long right) {
        if (right == 0) {
            throw Errors.divisionByZero();
        }
        return left % right;
    }
}
