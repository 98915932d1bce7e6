package dev.ingot.runtime.function;

import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.cast.TimeCasts;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.Timestamps;
import dev.ingot.runtime.function.time.Truncation;
import dev.ingot.runtime.type.Range;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/// Bounds on the results of calendar functions, which let a grouping by year, day or minute index an array.
public final class ResultRanges {
    /// Every result lies in `range`, and is a multiple of `step`.
    public record Bounds(Range range, long step) {
        Bounds(long min, long max) {
            this(new Range(min, max), 1);
        }
    }

    /// No two zones' clocks are this many days apart.
    private static final int ZONE_DAYS = 2;

    /// Some 100,000 years either way, well within which none of the arithmetic here overflows.
    private static final Range USUAL_DAYS = new Range(-36_000_000, 36_000_000);

    private static final Range USUAL_MICROS =
            new Range(USUAL_DAYS.min() * Micros.PER_DAY, USUAL_DAYS.max() * Micros.PER_DAY);

    private static final Map<Method, Bounds> FIXED = Map.of(
            Binding.method(Civil.class, "quarter"), new Bounds(1, 4),
            Binding.method(Civil.class, "month"), new Bounds(1, 12),
            Binding.method(Civil.class, "week"), new Bounds(1, 53),
            Binding.method(Civil.class, "dayOfYear"), new Bounds(1, 366),
            Binding.method(Civil.class, "dayOfMonth"), new Bounds(1, 31),
            Binding.method(Civil.class, "dayOfWeek"), new Bounds(1, 7),
            Binding.method(Civil.class, "weekday"), new Bounds(0, 6),
            Binding.method(Timestamps.class, "hour"), new Bounds(0, 23),
            Binding.method(Timestamps.class, "minute"), new Bounds(0, 59),
            Binding.method(Timestamps.class, "second"), new Bounds(0, 59));

    /// Bounds that follow from the range of the method's first argument, if that is within `domain`.
    private record Derived(Range domain, BiFunction<ScalarFunction, Range, Bounds> bounds) {}

    private static final Map<Method, Derived> DERIVED = Map.of(
            Binding.method(Civil.class, "year"),
            new Derived(Range.ALL, (_, days) -> new Bounds(year(days.min()), year(days.max()))),
            Binding.method(Truncation.class, "date"),
            new Derived(USUAL_DAYS, ResultRanges::ofTruncatedDate),
            Binding.method(Truncation.class, "timestamp"),
            new Derived(USUAL_MICROS, ResultRanges::ofTruncatedTimestamp),
            Binding.method(TimeCasts.class, "timestampToDate"),
            new Derived(USUAL_MICROS, (_, micros) -> {
                Range local = inAnyZone(micros.min(), micros.max());
                return new Bounds(Micros.day(local.min()), Micros.day(local.max()));
            }),
            Binding.method(TimeCasts.class, "dateToTimestamp"),
            new Derived(
                    USUAL_DAYS,
                    (_, days) -> new Bounds(inAnyZone(days.min() * Micros.PER_DAY, days.max() * Micros.PER_DAY), 1)),
            Binding.method(TimeCasts.class, "changeZone"),
            new Derived(USUAL_MICROS, (_, micros) -> new Bounds(inAnyZone(micros.min(), micros.max()), 1)));

    private ResultRanges() {}

    /// What holds of every result, if more is known than the result's type says.
    ///
    /// @param operandRange bounds the integer operand at an index
    public static Optional<Bounds> of(ScalarFunction function, IntFunction<Range> operandRange) {
        Derived derived = DERIVED.get(function.method());
        if (derived != null && function.arguments().getFirst() instanceof Argument.Operand operand) {
            return Optional.of(operandRange.apply(operand.index()))
                    .filter(derived.domain()::contains)
                    .map(range -> derived.bounds().apply(function, range));
        }
        return Optional.ofNullable(FIXED.get(function.method()));
    }

    private static Bounds ofTruncatedDate(ScalarFunction function, Range days) {
        Truncation.Unit unit = constant(function, 1, Truncation.Unit.class);
        return new Bounds(Truncation.date((int) days.min(), unit), Truncation.date((int) days.max(), unit));
    }

    private static Bounds ofTruncatedTimestamp(ScalarFunction function, Range micros) {
        Truncation.Unit unit = constant(function, 1, Truncation.Unit.class);
        Range local = inAnyZone(micros.min(), micros.max());
        Range results = inAnyZone(Truncation.timestamp(local.min(), unit, SessionZone.UTC), micros.max());
        Range consulted = inAnyZone(results.min(), results.max());
        return new Bounds(results, constant(function, 2, SessionZone.class).commonStep(unit.step(), consulted));
    }

    private static Range inAnyZone(long min, long max) {
        return new Range(min - ZONE_DAYS * Micros.PER_DAY, max + ZONE_DAYS * Micros.PER_DAY);
    }

    private static <T> T constant(ScalarFunction function, int argument, Class<T> type) {
        return type.cast(((Argument.Constant) function.arguments().get(argument)).value());
    }

    private static int year(long day) {
        return Civil.year(Math.clamp(day, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }
}
