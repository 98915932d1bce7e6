package dev.ingot.runtime.function.number;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.decimal.Rounding;
import dev.ingot.runtime.decimal.WordDivision;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Arithmetic on unscaled decimals.
///
/// The methods named narrow, aligned, widening and wide serve types that rule out overflow and rounding. The others
/// serve any types: they try 64-bit operands first, since values are mostly far smaller than their types allow, and
/// otherwise compute in 256 bits. A `gap` is the right operand's scale less the left's.
public final class DecimalArithmetic {
    private DecimalArithmetic() {}

    /// The factors align the scales, and a negative one subtracts.
    public static long addNarrow(long left, long right, long leftFactor, long rightFactor) {
        return left * leftFactor + right * rightFactor;
    }

    public static long addAligned(FunctionContext context, long aLow, long aHigh, long bLow, long bHigh) {
        context.high = Int128.addHigh(aLow, aHigh, bLow, bHigh);
        return aLow + bLow;
    }

    public static long subtractAligned(FunctionContext context, long aLow, long aHigh, long bLow, long bHigh) {
        context.high = Int128.subtractHigh(aLow, aHigh, bLow, bHigh);
        return aLow - bLow;
    }

    public static long addWide(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, long aFactor, long bFactor) {
        long left = aLow * aFactor;
        long right = bLow * bFactor;
        context.high = Int128.addHigh(
                left,
                Int128.multiplyHigh(aLow, aHigh, aFactor, 0),
                right,
                Int128.multiplyHigh(bLow, bHigh, bFactor, bFactor >> 63));
        return left + right;
    }

    /// Adds or subtracts at any two scales.
    ///
    /// @param sign -1 to subtract, and otherwise 1
    /// @param dropped how many digits of the exact sum are rounded off
    public static long add(
            FunctionContext context,
            long aLow,
            long aHigh,
            long bLow,
            long bHigh,
            int sign,
            int gap,
            int dropped,
            DecimalType result) {
        if (dropped == 0 && Math.abs(gap) <= PowersOfTen.MAX_LONG_EXPONENT && bothFitLong(aLow, aHigh, bLow, bHigh)) {
            long aFactor = PowersOfTen.low(Math.max(gap, 0));
            return addWide(context, aLow, aHigh, bLow, bHigh, aFactor, sign * PowersOfTen.low(Math.max(-gap, 0)));
        }
        long signedLow = sign * bLow;
        long signedHigh = sign < 0 ? Int128.negateHigh(bLow, bHigh) : bHigh;
        Int256 sum = gap >= 0
                ? scaled(context, aLow, aHigh, gap).add(signedLow, signedHigh)
                : scaled(context, signedLow, signedHigh, -gap).add(aLow, aHigh);
        return finish(context, sum.shift(-dropped, RoundingMode.HALF_UP), result);
    }

    public static long multiplyNarrow(long left, long right) {
        return left * right;
    }

    public static long multiplyWidening(FunctionContext context, long left, long right) {
        context.high = Math.multiplyHigh(left, right);
        return left * right;
    }

    public static long multiplyWide(FunctionContext context, long aLow, long aHigh, long bLow, long bHigh) {
        context.high = Int128.multiplyHigh(aLow, aHigh, bLow, bHigh);
        return aLow * bLow;
    }

    /// The result has 38 digits, which is room for any product of two longs.
    public static long multiply(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int dropped, DecimalType result) {
        return dropped == 0 && bothFitLong(aLow, aHigh, bLow, bHigh)
                ? multiplyWidening(context, aLow, bLow)
                : multiplyAndRound(context, aLow, aHigh, bLow, bHigh, dropped, result);
    }

    private static long multiplyAndRound(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int dropped, DecimalType result) {
        if (bothFitLong(aLow, aHigh, bLow, bHigh)) {
            return rescale(context, aLow * bLow, Math.multiplyHigh(aLow, bLow), -dropped, RoundingMode.HALF_UP, result);
        }
        Int256 product = context.register().setProduct(aLow, aHigh, bLow, bHigh);
        return finish(context, product.shift(-dropped, RoundingMode.HALF_UP), result);
    }

    /// Divides, rounding halves away from zero.
    ///
    /// @param shift the power of ten that gives the quotient of the unscaled values the result's scale
    public static long divide(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int shift, DecimalType result) {
        requireDivisor(bLow, bHigh);
        if (shift >= 0 && shift <= PowersOfTen.MAX_LONG_EXPONENT && bothFitLong(aLow, aHigh, bLow, bHigh)) {
            // Magnitudes are unsigned here. Adding half of the divisor rounds.
            long divisor = Math.abs(bLow);
            long low = Math.abs(aLow) * PowersOfTen.low(shift);
            long high = Int128.addHigh(
                    low, Math.unsignedMultiplyHigh(Math.abs(aLow), PowersOfTen.low(shift)), divisor >>> 1, 0);
            long magnitude = high < divisor ? WordDivision.divideTwoWords(high, low + (divisor >>> 1), divisor) : -1;
            if (magnitude >= 0) {
                return finish(context, (aLow ^ bLow) < 0 ? -magnitude : magnitude, result);
            }
        }
        return finish(context, quotient(context, aLow, aHigh, bLow, bHigh, shift, RoundingMode.HALF_UP), result);
    }

    public static long integralDivide(FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int gap) {
        requireDivisor(bLow, bHigh);
        Int256 quotient = quotient(context, aLow, aHigh, bLow, bHigh, gap, RoundingMode.DOWN);
        if (!quotient.fitsLong()) {
            throw Errors.outOfRange("the quotient", Primitive.BIGINT);
        }
        return quotient.low();
    }

    public static long remainder(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int gap, DecimalType result) {
        requireDivisor(bLow, bHigh);
        if (fitsLongWhenScaled(aLow, aHigh, Math.max(gap, 0)) && fitsLongWhenScaled(bLow, bHigh, Math.max(-gap, 0))) {
            long rest = aLow * PowersOfTen.low(Math.max(gap, 0)) % (bLow * PowersOfTen.low(Math.max(-gap, 0)));
            context.high = rest >> 63;
            return rest;
        }
        return wideRemainder(context, aLow, aHigh, bLow, bHigh, gap, result);
    }

    private static long wideRemainder(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int gap, DecimalType result) {
        Int256 divisor = scaled(context, bLow, bHigh, Math.max(-gap, 0));
        if (!divisor.fits(DecimalType.MAX_PRECISION)) {
            context.high = aHigh;
            return aLow;
        }
        long divisorLow = divisor.low();
        long divisorHigh = divisor.high();
        return finish(
                context, scaled(context, aLow, aHigh, Math.max(gap, 0)).remainder(divisorLow, divisorHigh), result);
    }

    /// A negative remainder has a positive divisor added to it.
    public static long positiveRemainder(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int gap, DecimalType result) {
        long low = remainder(context, aLow, aHigh, bLow, bHigh, gap, result);
        long high = context.high;
        return high < 0 && bHigh >= 0
                ? finish(
                        context, scaled(context, bLow, bHigh, Math.max(-gap, 0)).add(low, high), result)
                : low;
    }

    /// Multiplies by ten to the power of `shift`, which rounds by `mode` if it is negative.
    public static long rescale(
            FunctionContext context, long low, long high, int shift, RoundingMode mode, DecimalType result) {
        if (shift >= 0 && fitsLongWhenScaled(low, high, shift)) {
            return finish(context, low * PowersOfTen.low(shift), result);
        }
        if (shift < 0 && -shift <= PowersOfTen.MAX_LONG_EXPONENT && Int128.fitsLong(low, high)) {
            return finish(context, Rounding.dropDigits(low, -shift, mode), result);
        }
        return finish(context, context.register().set(low, high).shift(shift, mode), result);
    }

    /// Returns the register's value as a 128-bit result, which must fit its type.
    static long finish(FunctionContext context, Int256 value, DecimalType result) {
        if (!value.fits(result.precision())) {
            throw Errors.outOfRange("the result", result);
        }
        context.high = value.high();
        return value.low();
    }

    private static long finish(FunctionContext context, long value, DecimalType result) {
        if (!Int128.fits(value, value >> 63, result.precision())) {
            throw Errors.outOfRange(BigDecimal.valueOf(value, result.scale()).toPlainString(), result);
        }
        context.high = value >> 63;
        return value;
    }

    private static Int256 quotient(
            FunctionContext context, long aLow, long aHigh, long bLow, long bHigh, int shift, RoundingMode mode) {
        // Truncating first changes neither a later truncation nor a later rounding of halves away from zero.
        return shift >= 0
                ? scaled(context, aLow, aHigh, shift).divide(bLow, bHigh, mode)
                : scaled(context, aLow, aHigh, 0)
                        .divide(bLow, bHigh, RoundingMode.DOWN)
                        .shift(shift, mode);
    }

    private static Int256 scaled(FunctionContext context, long low, long high, int digits) {
        return context.register().set(low, high).shift(digits, RoundingMode.DOWN);
    }

    private static boolean bothFitLong(long aLow, long aHigh, long bLow, long bHigh) {
        return ((aHigh ^ (aLow >> 63)) | (bHigh ^ (bLow >> 63))) == 0;
    }

    private static boolean fitsLongWhenScaled(long low, long high, int digits) {
        return digits <= PowersOfTen.MAX_LONG_EXPONENT
                && Int128.fits(low, high, PowersOfTen.MAX_LONG_EXPONENT - digits);
    }

    private static void requireDivisor(long low, long high) {
        if ((low | high) == 0) {
            throw Errors.divisionByZero();
        }
    }
}
