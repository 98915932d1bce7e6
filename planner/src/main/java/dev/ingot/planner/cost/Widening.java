package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import org.jspecify.annotations.Nullable;

/// Casts between exact numbers that lose nothing, and so can be seen through.
final class Widening {
    private Widening() {}

    /// Whether the result is the same number as the operand.
    static boolean keepsValue(Cast cast) {
        DataType from = cast.operand().type();
        DataType to = cast.type();
        if (from.isIntegral() && to.isIntegral()) {
            return wholeDigits(from) <= wholeDigits(to);
        }
        return (from.isIntegral() || from instanceof DecimalType)
                && to instanceof DecimalType
                && wholeDigits(from) <= wholeDigits(to)
                && scale(from) <= scale(to);
    }

    /// Whether operand and result are also carried as the same integer.
    static boolean keepsInteger(Cast cast) {
        return keepsValue(cast)
                && cast.type().carrier().isInteger()
                && scale(cast.operand().type()) == scale(cast.type());
    }

    /// The column whose values `expr` carries unchanged, if there is one.
    static @Nullable Attribute column(Expr expr) {
        return switch (expr) {
            case Attribute attribute -> attribute;
            case Cast cast when keepsInteger(cast) -> column(cast.operand());
            default -> null;
        };
    }

    static int scale(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static int wholeDigits(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal.precision() - decimal.scale();
            case Primitive.TINYINT -> 3;
            case Primitive.SMALLINT -> 5;
            case Primitive.INT -> 10;
            default -> 19;
        };
    }
}
