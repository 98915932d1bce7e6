package dev.ingot.planner.plan;

import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// The least and greatest value of an integer or decimal expression.
public record Bounds(BigDecimal min, BigDecimal max) {
    /// Everything that an integer or decimal type holds; nothing for another type.
    static @Nullable Bounds of(DataType type) {
        return ExactNumbers.isExact(type) ? new Bounds(ExactNumbers.min(type), ExactNumbers.max(type)) : null;
    }

    boolean contains(Bounds other) {
        return min.compareTo(other.min) <= 0 && other.max.compareTo(max) <= 0;
    }

    boolean excludesZero() {
        return min.signum() > 0 || max.signum() < 0;
    }

    /// Widened to the values that rounding to `scale` digits can give.
    Bounds roundedOutwards(int scale) {
        return new Bounds(min.setScale(scale, RoundingMode.FLOOR), max.setScale(scale, RoundingMode.CEILING));
    }

    /// The bounds of the exact result, or nothing if the operation may divide by zero.
    @Nullable
    Bounds apply(ArithmeticOp op, Bounds right) {
        return switch (op) {
            case ADD -> new Bounds(min.add(right.min), max.add(right.max));
            case SUBTRACT -> new Bounds(min.subtract(right.max), max.subtract(right.min));
            case MULTIPLY -> around(magnitude().multiply(right.magnitude()));
            case DIVIDE, INTEGRAL_DIVIDE ->
                right.excludesZero()
                        ? around(magnitude().divide(right.min.abs().min(right.max.abs()), 0, RoundingMode.CEILING))
                        : null;
            case REMAINDER -> right.excludesZero() ? around(magnitude().min(right.magnitude())) : null;
        };
    }

    private BigDecimal magnitude() {
        return min.abs().max(max.abs());
    }

    private static Bounds around(BigDecimal magnitude) {
        return new Bounds(magnitude.negate(), magnitude);
    }
}
