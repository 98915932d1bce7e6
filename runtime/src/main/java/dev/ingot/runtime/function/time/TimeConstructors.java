package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.SqlFunction.Accepts;
import dev.ingot.runtime.function.cast.FloatingCasts;
import dev.ingot.runtime.function.cast.TimeCasts;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Builds timestamps and intervals from their fields.
public final class TimeConstructors {
    private static final String FIELDS = "(INT, INT, INT, INT, INT, NUMERIC";
    private static final DecimalType SECONDS = new DecimalType(18, 6);

    private TimeConstructors() {}

    @SqlFunction(
            value = "make_timestamp make_timestamp_ltz" + FIELDS + ") -> TIMESTAMP",
            doc = "The instant of a year, month, day, hour, minute and second, in a zone or the session's.")
    @SqlFunction("make_timestamp make_timestamp_ltz" + FIELDS + ", STRING) -> TIMESTAMP")
    @SqlFunction(
            value = "try_make_timestamp try_make_timestamp_ltz" + FIELDS + ") -> TIMESTAMP",
            doc = "As make_timestamp, but NULL for a field out of range.")
    @SqlFunction("try_make_timestamp try_make_timestamp_ltz" + FIELDS + ", STRING) -> TIMESTAMP")
    public static ScalarFunction bindTimestamp(CallSite call) {
        Binding binding =
                call.withType(5, SECONDS).returning(Primitive.TIMESTAMP).canFail();
        return (call.types().size() == 6
                        ? binding.to(TimeConstructors.class, "timestamp", call.localZone())
                        : binding.to(TimeConstructors.class, "timestampInZone", Zones.operand(call, 6)))
                .namedAfter(call);
    }

    @SqlFunction(
            value = "make_timestamp_ntz" + FIELDS + ") -> TIMESTAMP_NTZ",
            doc = "The local time of a year, month, day, hour, minute and second.")
    @SqlFunction(
            value = "try_make_timestamp_ntz" + FIELDS + ") -> TIMESTAMP_NTZ",
            doc = "As make_timestamp_ntz, but NULL for a field out of range.")
    public static ScalarFunction bindLocal(CallSite call) {
        return call.withType(5, SECONDS)
                .returning(Primitive.TIMESTAMP_NTZ)
                .canFail()
                .to(TimeConstructors.class, "timestamp", SessionZone.UTC)
                .namedAfter(call);
    }

    /// Between the date and the zone Spark takes a TIME, of which only NULL can be written here.
    @SqlFunction("make_timestamp(DATE) -> TIMESTAMP")
    @SqlFunction("make_timestamp(DATE, VOID) -> TIMESTAMP")
    @SqlFunction("make_timestamp(DATE, VOID, STRING) -> TIMESTAMP")
    @SqlFunction("try_make_timestamp(DATE) -> TIMESTAMP")
    @SqlFunction("try_make_timestamp(DATE, VOID) -> TIMESTAMP")
    @SqlFunction("try_make_timestamp(DATE, VOID, STRING) -> TIMESTAMP")
    public static ScalarFunction bindMidnight(CallSite call) {
        return call.returning(Primitive.TIMESTAMP)
                .passing(0)
                .canFail()
                .to(TimeCasts.class, "dateToTimestamp", call.localZone())
                .namedAfter(call);
    }

    /// A second of exactly 60 is the start of the next minute.
    public static long timestamp(int year, int month, int day, int hour, int minute, long micros, SessionZone zone) {
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || micros < 0 || micros > Micros.PER_MINUTE) {
            throw Errors.invalidArgument(
                    "there is no time " + hour + ":" + minute + ":" + BigDecimal.valueOf(micros, SECONDS.scale()));
        }
        return zone.toInstant(
                Micros.at(Dates.make(year, month, day), hour * Micros.PER_HOUR + minute * Micros.PER_MINUTE + micros));
    }

    public static long timestampInZone(
            FunctionContext context,
            int year,
            int month,
            int day,
            int hour,
            int minute,
            long micros,
            long name,
            int length,
            Compiled<SessionZone> zone) {
        return timestamp(year, month, day, hour, minute, micros, zone.get(context, name, length));
    }

    @SqlFunction(
            value = "timestamp_seconds(NUMERIC) -> TIMESTAMP",
            accepts = Accepts.WIDENING_ONLY,
            doc = "The instant so many seconds after 1970 began.")
    public static ScalarFunction bindSeconds(CallSite call) {
        if (call.type(0) instanceof DecimalType decimal) {
            return call.returning(Primitive.TIMESTAMP)
                    .canFail()
                    .wideOperands()
                    .to(TimeConstructors.class, "fromDecimalSeconds", decimal.scale());
        }
        return call.type(0).isFloating()
                ? call.withTypes(Primitive.DOUBLE)
                        .returning(Primitive.TIMESTAMP)
                        .canFail()
                        .with(Trait.RETURNS_NULL)
                        .to(TimeConstructors.class, "fromDoubleSeconds")
                : call.returning(Primitive.TIMESTAMP).canFail().to(Timestamps.class, "fromSeconds");
    }

    public static long fromDecimalSeconds(FunctionContext context, long low, long high, int scale) {
        long micros = TimeCasts.decimalToTimestamp(context, low, high, scale);
        if (context.register()
                        .set(low, high)
                        .shift(SECONDS.scale() - scale, high < 0 ? RoundingMode.FLOOR : RoundingMode.CEILING)
                        .low()
                != micros) {
            throw Errors.invalidArgument("a timestamp cannot hold a fraction of a microsecond");
        }
        return micros;
    }

    public static long fromDoubleSeconds(FunctionContext context, double seconds) {
        context.isNull = !Double.isFinite(seconds);
        return context.isNull ? 0 : FloatingCasts.doubleToTimestamp(seconds);
    }

    @SqlFunction(
            value = "make_dt_interval(INT, INT, INT, NUMERIC) -> INTERVAL DAY TO SECOND",
            defaults = {"0", "0", "0", "0.000000"},
            doc = "The interval of so many days, hours, minutes and seconds.")
    public static ScalarFunction bindDayTime(CallSite call) {
        return call.withType(3, SECONDS)
                .returning(IntervalType.DAY_TIME)
                .canFail()
                .to(TimeConstructors.class, "dayTime");
    }

    public static long dayTime(int days, int hours, int minutes, long micros) {
        try {
            return Math.addExact(Math.multiplyExact((days * 24L + hours) * 60 + minutes, Micros.PER_MINUTE), micros);
        } catch (ArithmeticException overflow) {
            throw Errors.intervalOverflow();
        }
    }

    @SqlFunction(
            value = "make_ym_interval(INT, INT) -> INTERVAL YEAR TO MONTH",
            defaults = {"0", "0"},
            doc = "The interval of so many years and months.")
    public static ScalarFunction bindYearMonth(CallSite call) {
        return call.returning(IntervalType.YEAR_MONTH).canFail().to(TimeConstructors.class, "yearMonth");
    }

    public static int yearMonth(int years, int months) {
        return Intervals.months(years * 12L + months);
    }
}
