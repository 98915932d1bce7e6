package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.type.Primitive;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `trunc` and `date_trunc`, which give NULL for a unit that they do not know.
public final class Truncation {
    private Truncation() {}

    public enum Unit {
        MICROSECOND(1),
        MILLISECOND(1_000),
        SECOND(Micros.PER_SECOND),
        MINUTE(Micros.PER_MINUTE),
        HOUR(Micros.PER_HOUR),
        DAY(Micros.PER_DAY),
        WEEK(0),
        MONTH(0),
        QUARTER(0),
        YEAR(0);

        /// Zero for the units that are longer than a day.
        private final long micros;

        Unit(long micros) {
            this.micros = micros;
        }

        /// The local time at which any such unit starts is a multiple of this.
        public long step() {
            return micros == 0 ? Micros.PER_DAY : micros;
        }

        /// How far a local time is past the start of its unit. The JIT multiplies in place of dividing by a constant.
        private long excess(long local) {
            return switch (this) {
                case MINUTE -> Math.floorMod(local, Micros.PER_MINUTE);
                case HOUR -> Math.floorMod(local, Micros.PER_HOUR);
                case DAY -> Math.floorMod(local, Micros.PER_DAY);
                default -> Math.floorMod(local, micros);
            };
        }

        static @Nullable Unit named(String name) {
            return switch (name.toUpperCase(Locale.ROOT)) {
                case "MICROSECOND" -> MICROSECOND;
                case "MILLISECOND" -> MILLISECOND;
                case "SECOND" -> SECOND;
                case "MINUTE" -> MINUTE;
                case "HOUR" -> HOUR;
                case "DAY", "DD" -> DAY;
                case "WEEK" -> WEEK;
                case "MONTH", "MON", "MM" -> MONTH;
                case "QUARTER" -> QUARTER;
                case "YEAR", "YYYY", "YY" -> YEAR;
                default -> null;
            };
        }
    }

    @SqlFunction(
            value = "trunc(DATE, STRING) -> DATE",
            doc = "The first day of the date's week, month, quarter or year.")
    public static ScalarFunction bindDate(CallSite call) {
        Binding binding = call.returning(Primitive.DATE).canFail();
        Unit unit = constantUnit(call, 1);
        return unit != null && unit.micros == 0
                ? binding.passing(0).to(Truncation.class, "date", unit)
                : binding.with(Trait.RETURNS_NULL).to(Truncation.class, "dateByName");
    }

    @SqlFunction(
            value = "date_trunc(STRING, TIMESTAMP) -> TIMESTAMP",
            doc = "The start of the named unit in which the timestamp lies.")
    public static ScalarFunction bindTimestamp(CallSite call) {
        Binding binding = call.returning(Primitive.TIMESTAMP).canFail();
        Unit unit = constantUnit(call, 0);
        return unit != null
                ? binding.passing(1).to(Truncation.class, "timestamp", unit, call.localZone())
                : binding.with(Trait.RETURNS_NULL).to(Truncation.class, "timestampByName", call.localZone());
    }

    private static @Nullable Unit constantUnit(CallSite call, int index) {
        return call.constant(index).orElse(null) instanceof String name ? Unit.named(name) : null;
    }

    public static int date(int day, Unit unit) {
        return Dates.checked(
                switch (unit) {
                    case YEAR -> Civil.epochDay(Civil.year(day), 1, 1);
                    case QUARTER -> Civil.epochDay(Civil.year(day), Civil.quarter(day) * 3 - 2, 1);
                    case MONTH -> day + 1L - Civil.dayOfMonth(day);
                    case WEEK -> (long) day - Civil.weekday(day);
                    default -> day;
                });
    }

    public static long timestamp(long timestamp, Unit unit, SessionZone zone) {
        long local = zone.toLocal(timestamp);
        return unit.micros == 0
                ? zone.startOfDay(Micros.at(date(Micros.day(local), unit), 0))
                : zone.toInstantNear(Micros.plus(local, -unit.excess(local)), timestamp);
    }

    public static int dateByName(FunctionContext context, int day, long name, int length) {
        Unit unit = Unit.named(Utf8.decode(name, length));
        context.isNull = unit == null || unit.micros != 0;
        return unit == null ? 0 : date(day, unit);
    }

    public static long timestampByName(
            FunctionContext context, long name, int length, long timestamp, SessionZone zone) {
        Unit unit = Unit.named(Utf8.decode(name, length));
        context.isNull = unit == null;
        return unit == null ? 0 : timestamp(timestamp, unit, zone);
    }
}
