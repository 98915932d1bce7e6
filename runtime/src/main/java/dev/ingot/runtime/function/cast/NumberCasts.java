package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.number.DecimalArithmetic;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.RoundingMode;

/// Casts from booleans, integers and decimals to numbers and booleans. A cast to an integer truncates.
public final class NumberCasts {
    private static final int FLOAT_DIGITS = 7;

    private NumberCasts() {}

    public static int sameInt(int value) {
        return value;
    }

    public static long sameLong(long value) {
        return value;
    }

    public static boolean longToBoolean(long value) {
        return value != 0;
    }

    public static float longToFloat(long value) {
        return (float) value;
    }

    public static double longToDouble(long value) {
        return (double) value;
    }

    public static long longToDecimal(FunctionContext context, long value, DecimalType type) {
        return DecimalArithmetic.rescale(context, value, value >> 63, type.scale(), RoundingMode.HALF_UP, type);
    }

    public static boolean booleanToBoolean(boolean value) {
        return value;
    }

    public static int booleanToInt(boolean value) {
        return value ? 1 : 0;
    }

    public static long booleanToLong(boolean value) {
        return booleanToInt(value);
    }

    public static float booleanToFloat(boolean value) {
        return value ? 1 : 0;
    }

    public static double booleanToDouble(boolean value) {
        return booleanToInt(value);
    }

    public static long booleanToDecimal(FunctionContext context, boolean value, DecimalType type) {
        return longToDecimal(context, booleanToInt(value), type);
    }

    public static boolean decimalToBoolean(long low, long high, int scale) {
        return (low | high) != 0;
    }

    public static int decimalToInt(FunctionContext context, long low, long high, int scale, DataType type) {
        return narrow(decimalToLong(context, low, high, scale), type);
    }

    public static long decimalToLong(FunctionContext context, long low, long high, int scale) {
        if (Int128.fitsLong(low, high)) {
            return scale <= PowersOfTen.MAX_LONG_EXPONENT ? low / PowersOfTen.low(scale) : 0;
        }
        Int256 whole = context.register().set(low, high).shift(-scale, RoundingMode.DOWN);
        if (!whole.fitsLong()) {
            throw Errors.outOfRange(Int128.toBigDecimal(low, high, scale).toPlainString(), Primitive.BIGINT);
        }
        return whole.low();
    }

    public static float decimalToFloat(long low, long high, int scale) {
        return scale <= FLOAT_DIGITS && Int128.fits(low, high, FLOAT_DIGITS)
                ? (float) low / (float) PowersOfTen.low(scale)
                : Int128.toBigDecimal(low, high, scale).floatValue();
    }

    public static double decimalToDouble(long low, long high, int scale) {
        return Doubles.ofDecimal(low, high, scale);
    }

    static int narrow(long value, DataType type) {
        return IntegerArithmetic.narrow(value, IntegerArithmetic.unusedBits(type));
    }
}
