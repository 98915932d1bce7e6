package dev.ingot.runtime.decimal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/// Two's-complement 128-bit integers, passed as `long low, long high`.
///
/// The lower half of a sum, difference or product is Java's own operator on the lower halves, so only the upper half
/// needs a method. All of them wrap.
public final class Int128 {
    private Int128() {}

    public static int compare(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh == bHigh ? Long.compareUnsigned(aLow, bLow) : Long.compare(aHigh, bHigh);
    }

    public static long addHigh(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh + bHigh + carry(aLow, bLow, aLow + bLow);
    }

    public static long subtractHigh(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh - bHigh - carry(aLow - bLow, bLow, aLow);
    }

    public static long negateHigh(long low, long high) {
        return subtractHigh(0, 0, low, high);
    }

    public static long multiplyHigh(long aLow, long aHigh, long bLow, long bHigh) {
        return Math.unsignedMultiplyHigh(aLow, bLow) + aLow * bHigh + aHigh * bLow;
    }

    public static long absLow(long low, long high) {
        long sign = high >> 63;
        return (low ^ sign) - sign;
    }

    public static long absHigh(long low, long high) {
        long sign = high >> 63;
        return subtractHigh(low ^ sign, high ^ sign, sign, sign);
    }

    public static boolean fitsLong(long low, long high) {
        return high == low >> 63;
    }

    /// Whether the value has at most `precision` digits.
    public static boolean fits(long low, long high, int precision) {
        long magnitude = absHigh(low, high);
        return magnitude >= 0
                && compare(absLow(low, high), magnitude, PowersOfTen.low(precision), PowersOfTen.high(precision)) < 0;
    }

    public static long low(BigInteger value) {
        return value.longValue();
    }

    public static long high(BigInteger value) {
        return value.shiftRight(Long.SIZE).longValue();
    }

    /// The lower half of the unscaled value.
    public static long low(BigDecimal value) {
        return low(value.unscaledValue());
    }

    /// The upper half of the unscaled value.
    public static long high(BigDecimal value) {
        return high(value.unscaledValue());
    }

    public static BigInteger toBigInteger(long low, long high) {
        return new BigInteger(
                ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
    }

    public static BigDecimal toBigDecimal(long low, long high, int scale) {
        return fitsLong(low, high) ? BigDecimal.valueOf(low, scale) : new BigDecimal(toBigInteger(low, high), scale);
    }

    /// The bit that leaves the top of `a + b`, perhaps with a carry in, given the `sum` that stayed.
    static long carry(long a, long b, long sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }
}
