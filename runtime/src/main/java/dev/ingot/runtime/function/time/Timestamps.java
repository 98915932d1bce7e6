package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.function.cast.ToText;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.type.Primitive;

/// Functions of timestamps. Days and months are added to the local time, and anything smaller to the instant.
public final class Timestamps {
    private static final long MICROS_PER_MILLI = 1_000;
    private static final double SECONDS_IN_31_DAYS = 31 * 24 * 60 * 60;

    private Timestamps() {}

    @SqlFunction(
            value = "hour(T) -> INT",
            doc = "The hour, from 0 to 23.",
            each = {Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ})
    public static int hour(long timestamp, SessionZone zone) {
        return (int) (timeOfDay(timestamp, zone) / Micros.PER_HOUR);
    }

    @SqlFunction(
            value = "minute(T) -> INT",
            doc = "The minute of the hour.",
            each = {Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ})
    public static int minute(long timestamp, SessionZone zone) {
        return (int) (Math.floorMod(zone.toLocal(timestamp), Micros.PER_HOUR) / Micros.PER_MINUTE);
    }

    @SqlFunction(
            value = "second(T) -> INT",
            doc = "The second of the minute.",
            each = {Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ})
    public static int second(long timestamp, SessionZone zone) {
        return (int) (microsOfMinute(timestamp, zone) / Micros.PER_SECOND);
    }

    public static long microsOfMinute(long timestamp, SessionZone zone) {
        return Math.floorMod(zone.toLocal(timestamp), Micros.PER_MINUTE);
    }

    @SqlFunction(
            value = "unix_micros(TIMESTAMP) -> BIGINT",
            doc = "The microseconds since 1970.",
            accepts = Accepts.WIDENING_ONLY)
    @SqlFunction(
            value = "timestamp_micros(BIGINT) -> TIMESTAMP",
            doc = "The instant so many microseconds after 1970 began.",
            accepts = Accepts.WIDENING_ONLY)
    public static long same(long micros) {
        return micros;
    }

    @SqlFunction(
            value = "unix_millis(TIMESTAMP) -> BIGINT",
            doc = "The milliseconds since 1970.",
            accepts = Accepts.WIDENING_ONLY)
    public static long toMillis(long timestamp) {
        return Math.floorDiv(timestamp, MICROS_PER_MILLI);
    }

    @SqlFunction(
            value = "unix_seconds(TIMESTAMP) -> BIGINT",
            doc = "The seconds since 1970.",
            accepts = Accepts.WIDENING_ONLY)
    public static long toSeconds(long timestamp) {
        return Math.floorDiv(timestamp, Micros.PER_SECOND);
    }

    @SqlFunction(
            value = "timestamp_millis(BIGINT) -> TIMESTAMP",
            doc = "The instant so many milliseconds after 1970 began.",
            traits = Trait.CAN_FAIL,
            accepts = Accepts.WIDENING_ONLY)
    public static long fromMillis(long millis) {
        return Micros.of(millis, MICROS_PER_MILLI);
    }

    public static long fromSeconds(long seconds) {
        return Micros.of(seconds, Micros.PER_SECOND);
    }

    public static long plusMonths(long timestamp, int months, int sign, SessionZone zone) {
        int day = Dates.plusMonths(Micros.day(zone.toLocal(timestamp)), months, sign);
        return zone.toInstantNear(Micros.at(day, timeOfDay(timestamp, zone)), timestamp);
    }

    public static long plusInterval(long timestamp, long micros, int sign, SessionZone zone) {
        long day = Micros.day(zone.toLocal(timestamp)) + sign * (micros / Micros.PER_DAY);
        long moved = zone.toInstantNear(Micros.at(day, timeOfDay(timestamp, zone)), timestamp);
        return Micros.plus(moved, sign * (micros % Micros.PER_DAY));
    }

    /// A string that is moved by an interval stays a string.
    public static long plusIntervalAsText(
            FunctionContext context, long timestamp, long micros, int sign, SessionZone zone) {
        return ToText.fromTimestamp(context, plusInterval(timestamp, micros, sign, zone), zone);
    }

    public static long difference(long end, long start, SessionZone zone) {
        return IntegerArithmetic.subtractLong(zone.toLocal(end), zone.toLocal(start));
    }

    @SqlFunction(
            value = "months_between(TIMESTAMP, TIMESTAMP) -> DOUBLE",
            doc = "The months from the second operand to the first, rounded to 8 places unless told not to.")
    public static double roundedMonthsBetween(long end, long start, SessionZone zone) {
        return monthsBetween(end, start, true, zone);
    }

    /// Whole if both fall on the same day of their months, or on the last. Otherwise every month counts as 31 days.
    @SqlFunction("months_between(TIMESTAMP, TIMESTAMP, BOOLEAN) -> DOUBLE")
    public static double monthsBetween(long end, long start, boolean round, SessionZone zone) {
        int endDay = Micros.day(zone.toLocal(end));
        int startDay = Micros.day(zone.toLocal(start));
        int months = (Civil.year(endDay) - Civil.year(startDay)) * 12 + Civil.month(endDay) - Civil.month(startDay);
        int days = Civil.dayOfMonth(endDay) - Civil.dayOfMonth(startDay);
        if (days == 0 || (Dates.lastDay(endDay) == endDay && Dates.lastDay(startDay) == startDay)) {
            return months;
        }
        long seconds =
                toSeconds(days * Micros.PER_DAY) + secondsSinceMidnight(end, zone) - secondsSinceMidnight(start, zone);
        double exact = months + (double) seconds / SECONDS_IN_31_DAYS;
        return round ? (double) Math.round(exact * 1e8) / 1e8 : exact;
    }

    private static long secondsSinceMidnight(long timestamp, SessionZone zone) {
        return toSeconds(timestamp - zone.startOfDay(zone.toLocal(timestamp) - timeOfDay(timestamp, zone)));
    }

    static long timeOfDay(long timestamp, SessionZone zone) {
        return Math.floorMod(zone.toLocal(timestamp), Micros.PER_DAY);
    }
}
