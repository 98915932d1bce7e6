package dev.ingot.runtime.function.time;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.IntervalType;
import java.math.BigInteger;

/// Microseconds, in which timestamps and day-time intervals are counted.
public final class Micros {
    public static final long PER_SECOND = 1_000_000;
    public static final long PER_MINUTE = 60 * PER_SECOND;
    public static final long PER_HOUR = 60 * PER_MINUTE;
    public static final long PER_DAY = 24 * PER_HOUR;

    private Micros() {}

    /// The date of a local time.
    public static int day(long local) {
        return (int) Math.floorDiv(local, PER_DAY);
    }

    /// The local time that is `time` after the start of a date.
    public static long at(long day, long time) {
        long start = day * PER_DAY;
        if (!Int128.fitsLong(start + time, Int128.addHigh(start, Math.multiplyHigh(day, PER_DAY), time, time >> 63))) {
            throw Errors.datetimeOverflow();
        }
        return start + time;
    }

    /// The timestamp that is `count` units after 1970 began.
    static long of(long count, long unit) {
        if (!Int128.fitsLong(count * unit, Math.multiplyHigh(count, unit))) {
            throw Errors.datetimeOverflow();
        }
        return count * unit;
    }

    public static long plus(long timestamp, long micros) {
        long sum = timestamp + micros;
        if (((timestamp ^ sum) & (micros ^ sum)) < 0) {
            throw Errors.datetimeOverflow();
        }
        return sum;
    }

    public static long commonDivisor(long one, long other) {
        return BigInteger.valueOf(one).gcd(BigInteger.valueOf(other)).longValue();
    }

    /// The size of an interval's unit, in the months or microseconds that the interval counts.
    public static long sizeOf(IntervalType.Unit unit) {
        return switch (unit) {
            case YEAR -> 12;
            case MONTH -> 1;
            case DAY -> PER_DAY;
            case HOUR -> PER_HOUR;
            case MINUTE -> PER_MINUTE;
            case SECOND -> PER_SECOND;
        };
    }
}
