package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.number.IntegerArithmetic;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.Arrays;
import java.util.Optional;

/// Adds and counts whole units of time. Days and longer units follow the calendar of the zone.
public final class TimeSteps {
    private TimeSteps() {}

    /// The parser reads these names as units, and not as columns, at the start of `timestampadd` and its kin.
    public enum Unit {
        MICROSECOND(0, 1),
        MILLISECOND(0, 1_000),
        SECOND(0, Micros.PER_SECOND),
        MINUTE(0, Micros.PER_MINUTE),
        HOUR(0, Micros.PER_HOUR),
        DAY(0, Micros.PER_DAY),
        DAYOFYEAR(0, Micros.PER_DAY),
        WEEK(0, 7 * Micros.PER_DAY),
        MONTH(1, 0),
        QUARTER(3, 0),
        YEAR(12, 0);

        private final int months;
        private final long micros;

        Unit(int months, long micros) {
            this.months = months;
            this.micros = micros;
        }

        public static Optional<Unit> named(String name) {
            return Arrays.stream(values())
                    .filter(unit -> unit.name().equalsIgnoreCase(name))
                    .findFirst();
        }
    }

    @SqlFunction(
            value = "timestampadd(STRING, BIGINT, ANY) -> TIMESTAMP or TIMESTAMP_NTZ",
            doc =
                    "The timestamp so many units later. The unit is a bare word from MICROSECOND to YEAR; date_add and dateadd take this form too.")
    public static ScalarFunction bindAdd(CallSite call) {
        CallSite typed = asTimestamp(call, 2, call.type(2) == Primitive.TIMESTAMP_NTZ);
        return typed.returning(typed.type(2))
                .passing(1, 2)
                .canFail()
                .to(TimeSteps.class, "add", unit(call), typed.localZone());
    }

    @SqlFunction(
            value = "timestampdiff timediff(STRING, TIMESTAMP, TIMESTAMP) -> BIGINT",
            doc = "The whole units from the first timestamp to the second; datediff and date_diff take this form too.")
    public static ScalarFunction bindCount(CallSite call) {
        return call.returning(Primitive.BIGINT)
                .passing(1, 2)
                .canFail()
                .to(TimeSteps.class, "count", unit(call), call.localZone());
    }

    @SqlFunction(
            value = "time_bucket(INTERVAL, ANY) -> TIMESTAMP or TIMESTAMP_NTZ",
            doc =
                    "The start of the span of a constant length in which the timestamp lies, counted from an origin or from 1970.")
    @SqlFunction("time_bucket(INTERVAL, ANY, ANY) -> TIMESTAMP or TIMESTAMP_NTZ")
    public static ScalarFunction bindBucket(CallSite call) {
        DataType type = call.type(1);
        boolean hasOrigin = call.types().size() == 3;
        long size = ((Number) call.requiredConstant(0).orElse(1)).longValue();
        if ((type != Primitive.TIMESTAMP && type != Primitive.TIMESTAMP_NTZ)
                || size <= 0
                || (hasOrigin && !call.type(2).equals(type))) {
            throw call.mismatch();
        }
        SessionZone zone = call.localZone();
        long origin = hasOrigin ? (Long) call.requiredConstant(2).orElse(0L) : zone.toInstant(0);
        Unit unit = ((IntervalType) call.type(0)).isYearMonth() ? Unit.MONTH : Unit.MICROSECOND;
        return call.returning(type).passing(1).canFail().to(TimeSteps.class, "bucket", origin, size, unit, zone);
    }

    private static CallSite asTimestamp(CallSite call, int index, boolean local) {
        if (!Casts.isImplicit(call.type(index), Primitive.TIMESTAMP)) {
            throw call.mismatch();
        }
        return call.withType(index, local ? Primitive.TIMESTAMP_NTZ : Primitive.TIMESTAMP);
    }

    private static Unit unit(CallSite call) {
        return call.requiredConstant(0)
                .flatMap(name -> Unit.named((String) name))
                .orElseThrow(call::mismatch);
    }

    public static long add(long count, long timestamp, Unit unit, SessionZone zone) {
        try {
            if (unit.months > 0) {
                return Timestamps.plusMonths(
                        timestamp, Math.toIntExact(Math.multiplyExact(count, unit.months)), 1, zone);
            }
            long micros = Math.multiplyExact(count, unit.micros);
            return unit.micros < Micros.PER_DAY
                    ? Micros.plus(timestamp, micros)
                    : Timestamps.plusInterval(timestamp, micros, 1, zone);
        } catch (ArithmeticException overflow) {
            throw Errors.datetimeOverflow();
        }
    }

    /// Counts on the zone's clocks, as Spark does, so a day is 24 hours even when they change.
    public static long count(long start, long end, Unit unit, SessionZone zone) {
        if (unit.months == 0) {
            return Timestamps.difference(end, start, zone) / unit.micros;
        }
        long from = zone.toLocal(start);
        long to = zone.toLocal(end);
        long months = monthNumber(to) - monthNumber(from);
        int rest = Long.signum(sinceMonthBegan(to) - sinceMonthBegan(from));
        return (rest == -Long.signum(months) ? months + rest : months) / unit.months;
    }

    public static long bucket(long timestamp, long origin, long size, Unit unit, SessionZone zone) {
        if (unit == Unit.MICROSECOND && size < Micros.PER_DAY) {
            return Micros.plus(timestamp, -Math.floorMod(IntegerArithmetic.subtractLong(timestamp, origin), size));
        }
        long distance = unit == Unit.MONTH
                ? monthNumber(zone.toLocal(timestamp)) - monthNumber(zone.toLocal(origin))
                : Timestamps.difference(timestamp, origin, zone);
        long steps = distance - Math.floorMod(distance, size);
        // Months differ in length, and days where the clocks change, so the estimate may be one too far either way.
        long start = moved(origin, steps, unit, zone);
        if (start > timestamp) {
            return moved(origin, steps - size, unit, zone);
        }
        long next = moved(origin, IntegerArithmetic.addLong(steps, size), unit, zone);
        return next <= timestamp ? next : start;
    }

    private static long moved(long origin, long steps, Unit unit, SessionZone zone) {
        return unit == Unit.MONTH ? add(steps, origin, unit, zone) : Timestamps.plusInterval(origin, steps, 1, zone);
    }

    private static long monthNumber(long local) {
        return Civil.year(Micros.day(local)) * 12L + Civil.month(Micros.day(local));
    }

    private static long sinceMonthBegan(long local) {
        return Civil.dayOfMonth(Micros.day(local)) * Micros.PER_DAY + Math.floorMod(local, Micros.PER_DAY);
    }
}
