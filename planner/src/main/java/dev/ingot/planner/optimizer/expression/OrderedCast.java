package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/// A cast that keeps values apart and in order: it takes a number `n` of type `steps` to `n * factor + offset`.
record OrderedCast(DataType steps, long factor, long offset) {
    /// Enough to tell any microsecond from midnight when it is given in days.
    private static final int FRACTION_DIGITS = 20;

    static Optional<OrderedCast> of(Cast cast, ZoneId zone) {
        DataType from = cast.operand().type();
        DataType to = cast.type();
        if (ExactNumbers.widens(from, to)
                || (to == Primitive.DOUBLE && from.isIntegral() && from != Primitive.BIGINT)) {
            return Optional.of(new OrderedCast(from, 1, 0));
        }
        if (from != Primitive.DATE || cast.function().has(ScalarFunction.Trait.NULL_ON_ERROR)) {
            return Optional.empty();
        }
        long day = TimeUnit.DAYS.toMicros(1);
        if (to == Primitive.TIMESTAMP && zone.getRules().isFixedOffset()) {
            long ahead = TimeUnit.SECONDS.toMicros(
                    zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds());
            return Optional.of(new OrderedCast(Primitive.INT, day, -ahead));
        }
        return to == Primitive.TIMESTAMP_NTZ ? Optional.of(new OrderedCast(Primitive.INT, day, 0)) : Optional.empty();
    }

    /// Where a constant of the wider type lies among the steps; nothing for NaN and the infinities.
    Optional<BigDecimal> narrow(Object constant) {
        if (constant instanceof Double number) {
            return Double.isFinite(number) ? Optional.of(new BigDecimal(number)) : Optional.empty();
        }
        BigDecimal value = ExactNumbers.valueOf(constant).subtract(BigDecimal.valueOf(offset));
        return Optional.of(
                factor == 1 ? value : value.divide(BigDecimal.valueOf(factor), FRACTION_DIGITS, RoundingMode.FLOOR));
    }
}
