package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Integers and decimals seen alike, as numbers with a scale and two limits.
public final class ExactNumbers {
    private ExactNumbers() {}

    public static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    public static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    public static BigDecimal max(DataType type) {
        return switch (type) {
            case DecimalType(int precision, int scale) ->
                new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
            case Primitive.TINYINT -> BigDecimal.valueOf(Byte.MAX_VALUE);
            case Primitive.SMALLINT -> BigDecimal.valueOf(Short.MAX_VALUE);
            case Primitive.INT -> BigDecimal.valueOf(Integer.MAX_VALUE);
            default -> BigDecimal.valueOf(Long.MAX_VALUE);
        };
    }

    public static BigDecimal min(DataType type) {
        return type.isIntegral()
                ? max(type).negate().subtract(BigDecimal.ONE)
                : max(type).negate();
    }

    /// Whether both types are exact and every value of `from` is one of `to`.
    public static boolean widens(DataType from, DataType to) {
        return isExact(from)
                && isExact(to)
                && scale(from) <= scale(to)
                && min(to).compareTo(min(from)) <= 0
                && max(from).compareTo(max(to)) <= 0;
    }

    /// The value of an integer or decimal constant.
    public static BigDecimal valueOf(Object constant) {
        return constant instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) constant).longValue());
    }

    /// The constant for a value that `type` holds.
    public static Literal literal(BigDecimal value, DataType type) {
        if (type instanceof DecimalType decimal) {
            return new Literal(value.setScale(decimal.scale(), RoundingMode.UNNECESSARY), type);
        }
        return type == Primitive.BIGINT
                ? new Literal(value.longValueExact(), type)
                : new Literal(value.intValueExact(), type);
    }
}
