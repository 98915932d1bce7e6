package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Doubles;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.number.DecimalArithmetic;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Casts from FLOAT and DOUBLE.
public final class FloatingCasts {
    private FloatingCasts() {}

    public static boolean doubleToBoolean(double value) {
        return value != 0;
    }

    public static int doubleToInt(double value, DataType type) {
        return NumberCasts.narrow(truncate(value, type), type);
    }

    public static long doubleToLong(double value) {
        return truncate(value, Primitive.BIGINT);
    }

    public static float doubleToFloat(double value) {
        return (float) value;
    }

    public static double doubleToDouble(double value) {
        return value;
    }

    /// Rounds the shortest decimal form of the value, not its binary expansion. NaN and the infinities give NULL.
    public static long doubleToDecimal(FunctionContext context, double value, DecimalType type) {
        context.isNull = !Double.isFinite(value);
        long unscaled = context.isNull ? 0 : Doubles.roundQuickly(value, type.scale());
        return unscaled == Doubles.UNDECIDED
                ? FromText.fit(context, BigDecimal.valueOf(value), type)
                : DecimalArithmetic.rescale(context, unscaled, unscaled >> 63, 0, RoundingMode.HALF_UP, type);
    }

    public static long doubleToTimestamp(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw Errors.invalidCast(Double.toString(seconds), Primitive.TIMESTAMP);
        }
        return truncate(seconds * Micros.PER_SECOND, Primitive.TIMESTAMP);
    }

    public static boolean floatToBoolean(float value) {
        return value != 0;
    }

    public static int floatToInt(float value, DataType type) {
        return doubleToInt(value, type);
    }

    public static long floatToLong(float value) {
        return doubleToLong(value);
    }

    public static float floatToFloat(float value) {
        return value;
    }

    public static double floatToDouble(float value) {
        return value;
    }

    public static long floatToDecimal(FunctionContext context, float value, DecimalType type) {
        return doubleToDecimal(context, value, type);
    }

    public static long floatToTimestamp(float seconds) {
        return doubleToTimestamp(seconds);
    }

    private static long truncate(double value, DataType type) {
        if (value >= -0x1p63 && value < 0x1p63) {
            return (long) value;
        }
        throw Errors.outOfRange(value, type);
    }
}
