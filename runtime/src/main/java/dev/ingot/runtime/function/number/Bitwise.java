package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.type.Primitive;

/// Operators on the bits of integers. A shift counts modulo the width of its operand.
public final class Bitwise {
    private Bitwise() {}

    @SqlFunction(
            value = "&(T, T) -> T",
            doc = "The bits that both have.",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            accepts = Accepts.NO_NARROWING)
    public static int and(int left, int right) {
        return left & right;
    }

    @SqlFunction(value = "&(BIGINT, BIGINT) -> BIGINT", accepts = Accepts.NO_NARROWING)
    public static long and(long left, long right) {
        return left & right;
    }

    @SqlFunction(
            value = "|(T, T) -> T",
            doc = "The bits that either has.",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            accepts = Accepts.NO_NARROWING)
    public static int or(int left, int right) {
        return left | right;
    }

    @SqlFunction(value = "|(BIGINT, BIGINT) -> BIGINT", accepts = Accepts.NO_NARROWING)
    public static long or(long left, long right) {
        return left | right;
    }

    @SqlFunction(
            value = "^(T, T) -> T",
            doc = "The bits that just one has.",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            accepts = Accepts.NO_NARROWING)
    public static int xor(int left, int right) {
        return left ^ right;
    }

    @SqlFunction(value = "^(BIGINT, BIGINT) -> BIGINT", accepts = Accepts.NO_NARROWING)
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @SqlFunction(
            value = "~(T) -> T",
            doc = "Every bit flipped.",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT},
            accepts = Accepts.WIDENING_ONLY)
    public static int not(int value) {
        return ~value;
    }

    @SqlFunction(value = "~(BIGINT) -> BIGINT", accepts = Accepts.WIDENING_ONLY)
    public static long not(long value) {
        return ~value;
    }

    @SqlFunction(value = "shiftleft <<(INT, INT) -> INT", doc = "Shifts bits to the left.")
    public static int shiftLeft(int value, int bits) {
        return value << bits;
    }

    @SqlFunction(value = "shiftleft <<(BIGINT, INT) -> BIGINT", accepts = Accepts.WIDENING_ONLY)
    public static long shiftLeft(long value, int bits) {
        return value << bits;
    }

    @SqlFunction(value = "shiftright >>(INT, INT) -> INT", doc = "Shifts bits to the right, keeping the sign.")
    public static int shiftRight(int value, int bits) {
        return value >> bits;
    }

    @SqlFunction(value = "shiftright >>(BIGINT, INT) -> BIGINT", accepts = Accepts.WIDENING_ONLY)
    public static long shiftRight(long value, int bits) {
        return value >> bits;
    }

    @SqlFunction(
            value = "shiftrightunsigned >>>(INT, INT) -> INT",
            doc = "Shifts bits to the right, filling with zeros.")
    public static int shiftRightUnsigned(int value, int bits) {
        return value >>> bits;
    }

    @SqlFunction(value = "shiftrightunsigned >>>(BIGINT, INT) -> BIGINT", accepts = Accepts.WIDENING_ONLY)
    public static long shiftRightUnsigned(long value, int bits) {
        return value >>> bits;
    }

    /// A negative number counts as 64 bits wide, whatever its type.
    @SqlFunction(
            value = "bit_count(BIGINT) -> INT",
            accepts = Accepts.WIDENING_ONLY,
            doc = "The number of bits that are set.")
    public static int count(long value) {
        return Long.bitCount(value);
    }

    @SqlFunction(value = "bit_count(BOOLEAN) -> INT", accepts = Accepts.WIDENING_ONLY)
    public static int count(boolean value) {
        return value ? 1 : 0;
    }

    @SqlFunction(
            value = "bit_get getbit(T, INT) -> TINYINT",
            each = {Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT},
            doc = "The bit at a place, from 0 for the lowest.")
    public static ScalarFunction bindBit(CallSite call) {
        return call.returning(Primitive.TINYINT)
                .canFail()
                .to(Bitwise.class, "bit", Long.SIZE - IntegerArithmetic.unusedBits(call.type(0)));
    }

    public static int bit(long value, int place, int width) {
        if (place < 0 || place >= width) {
            throw Errors.invalidArgument(
                    "the bits are numbered from 0 to " + (width - 1) + ", so there is no bit " + place);
        }
        return (int) (value >> place) & 1;
    }
}
