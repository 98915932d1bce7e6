package dev.ingot.runtime.function;

import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.time.Civil;
import dev.ingot.runtime.function.time.Timestamps;
import dev.ingot.runtime.type.Range;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/// Bounds on the results of calendar fields, which let a grouping by year or month index an array.
public final class ResultRanges {
    private static final Method YEAR = Binding.method(Civil.class, "year");

    private static final Map<Method, Range> FIXED = Map.of(
            Binding.method(Civil.class, "quarter"), new Range(1, 4),
            Binding.method(Civil.class, "month"), new Range(1, 12),
            Binding.method(Civil.class, "week"), new Range(1, 53),
            Binding.method(Civil.class, "dayOfYear"), new Range(1, 366),
            Binding.method(Civil.class, "dayOfMonth"), new Range(1, 31),
            Binding.method(Civil.class, "dayOfWeek"), new Range(1, 7),
            Binding.method(Civil.class, "weekday"), new Range(0, 6),
            Binding.method(Timestamps.class, "hour"), new Range(0, 23),
            Binding.method(Timestamps.class, "minute"), new Range(0, 59),
            Binding.method(Timestamps.class, "second"), new Range(0, 59));

    private ResultRanges() {}

    /// A range that holds every result, if one narrower than the result type's is known.
    ///
    /// @param operandRange bounds the integer operand at an index
    public static Optional<Range> of(ScalarFunction function, IntFunction<Range> operandRange) {
        if (function.method().equals(YEAR) && function.arguments().getFirst() instanceof Argument.Operand date) {
            Range days = operandRange.apply(date.index());
            return Optional.of(new Range(year(days.min()), year(days.max())));
        }
        return Optional.ofNullable(FIXED.get(function.method()));
    }

    private static int year(long day) {
        return Civil.year(Math.clamp(day, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }
}
