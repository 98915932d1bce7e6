package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.decimal.Int256;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.number.DecimalArithmetic;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.RoundingMode;

/// Casts from and to dates, timestamps and intervals. As a number, a timestamp counts seconds since 1970, and an
/// interval counts its last unit, whose size is `unit`.
public final class TimeCasts {
    private static final int MICRO_DIGITS = 6;

    private TimeCasts() {}

    public static long dateToTimestamp(int day, SessionZone zone) {
        return zone.startOfDay(Micros.at(day, 0));
    }

    public static int timestampToDate(long timestamp, SessionZone zone) {
        return Micros.day(zone.toLocal(timestamp));
    }

    public static long changeZone(long timestamp, SessionZone from, SessionZone to) {
        return to.toInstant(from.toLocal(timestamp));
    }

    public static long secondsToTimestamp(long seconds) {
        return IntegerArithmetic.multiplyLong(seconds, Micros.PER_SECOND);
    }

    public static long decimalToTimestamp(FunctionContext context, long low, long high, int scale) {
        Int256 micros = context.register().set(low, high).shift(MICRO_DIGITS - scale, RoundingMode.DOWN);
        return requireLong(micros, Primitive.TIMESTAMP);
    }

    public static int timestampToInt(long timestamp, DataType type) {
        return NumberCasts.narrow(timestampToLong(timestamp), type);
    }

    public static long timestampToLong(long timestamp) {
        return Math.floorDiv(timestamp, Micros.PER_SECOND);
    }

    public static float timestampToFloat(long timestamp) {
        return (float) timestampToDouble(timestamp);
    }

    public static double timestampToDouble(long timestamp) {
        return (double) timestamp / Micros.PER_SECOND;
    }

    /// Goes by way of a double, as Spark does.
    public static long timestampToDecimal(FunctionContext context, long timestamp, DecimalType type) {
        return FloatingCasts.doubleToDecimal(context, timestampToDouble(timestamp), type);
    }

    public static int intervalToInt(long interval, long unit, DataType type) {
        return NumberCasts.narrow(interval / unit, type);
    }

    public static long intervalToLong(long interval, long unit) {
        return interval / unit;
    }

    /// Only seconds keep their fraction.
    public static long intervalToDecimal(FunctionContext context, long interval, long unit, DecimalType type) {
        return unit == Micros.PER_SECOND
                ? DecimalArithmetic.rescale(
                        context, interval, interval >> 63, type.scale() - MICRO_DIGITS, RoundingMode.HALF_UP, type)
                : NumberCasts.longToDecimal(context, interval / unit, type);
    }

    public static int intervalToMonths(long months, long unit) {
        return (int) (months - months % unit);
    }

    public static long intervalToMicros(long micros, long unit) {
        return unit == Micros.PER_SECOND ? micros : micros - micros % unit;
    }

    public static int longToMonths(long count, long unit) {
        return NumberCasts.narrow(longToMicros(count, unit), Primitive.INT);
    }

    public static long longToMicros(long count, long unit) {
        return IntegerArithmetic.multiplyLong(count, unit);
    }

    public static int decimalToMonths(FunctionContext context, long low, long high, int scale, long unit) {
        return NumberCasts.narrow(decimalToMicros(context, low, high, scale, unit), Primitive.INT);
    }

    public static long decimalToMicros(FunctionContext context, long low, long high, int scale, long unit) {
        Int256 product = context.register().setProduct(low, high, unit, 0);
        return requireLong(product.shift(-scale, RoundingMode.HALF_UP), IntervalType.DAY_TIME);
    }

    private static long requireLong(Int256 value, DataType type) {
        if (!value.fitsLong()) {
            throw Errors.outOfRange("the number", type);
        }
        return value.low();
    }
}
