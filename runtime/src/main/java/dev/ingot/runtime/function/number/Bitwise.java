package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.Primitive;

/// Operators on the bits of integers. A shift counts modulo the width of its operand.
public final class Bitwise {
    private Bitwise() {}

    @SqlFunction(
            value = "&(T, T) -> T",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            strict = true)
    public static int and(int left, int right) {
        return left & right;
    }

    @SqlFunction(value = "&(BIGINT, BIGINT) -> BIGINT", strict = true)
    public static long and(long left, long right) {
        return left & right;
    }

    @SqlFunction(
            value = "|(T, T) -> T",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            strict = true)
    public static int or(int left, int right) {
        return left | right;
    }

    @SqlFunction(value = "|(BIGINT, BIGINT) -> BIGINT", strict = true)
    public static long or(long left, long right) {
        return left | right;
    }

    @SqlFunction(
            value = "^(T, T) -> T",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            strict = true)
    public static int xor(int left, int right) {
        return left ^ right;
    }

    @SqlFunction(value = "^(BIGINT, BIGINT) -> BIGINT", strict = true)
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @SqlFunction(
            value = "~(T) -> T",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            strict = true)
    public static int not(int value) {
        return ~value;
    }

    @SqlFunction(value = "~(BIGINT) -> BIGINT", strict = true)
    public static long not(long value) {
        return ~value;
    }

    @SqlFunction("shiftleft <<(INT, INT) -> INT")
    public static int shiftLeft(int value, int bits) {
        return value << bits;
    }

    @SqlFunction("shiftleft <<(BIGINT, INT) -> BIGINT")
    public static long shiftLeft(long value, int bits) {
        return value << bits;
    }

    @SqlFunction("shiftright >>(INT, INT) -> INT")
    public static int shiftRight(int value, int bits) {
        return value >> bits;
    }

    @SqlFunction("shiftright >>(BIGINT, INT) -> BIGINT")
    public static long shiftRight(long value, int bits) {
        return value >> bits;
    }

    @SqlFunction("shiftrightunsigned >>>(INT, INT) -> INT")
    public static int shiftRightUnsigned(int value, int bits) {
        return value >>> bits;
    }

    @SqlFunction("shiftrightunsigned >>>(BIGINT, INT) -> BIGINT")
    public static long shiftRightUnsigned(long value, int bits) {
        return value >>> bits;
    }
}
