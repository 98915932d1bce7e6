package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import org.jspecify.annotations.Nullable;

/// Casts between exact numbers that lose nothing, and so can be seen through.
final class Widening {
    private Widening() {}

    /// Whether the result is the same number as the operand.
    static boolean keepsValue(Cast cast) {
        return ExactNumbers.widens(cast.operand().type(), cast.type());
    }

    /// Whether operand and result are also carried as the same integer.
    static boolean keepsInteger(Cast cast) {
        return keepsValue(cast)
                && cast.type().carrier().isInteger()
                && ExactNumbers.scale(cast.operand().type()) == ExactNumbers.scale(cast.type());
    }

    /// The column whose values `expr` carries unchanged, if there is one.
    static @Nullable Attribute column(Expr expr) {
        return switch (expr) {
            case Attribute attribute -> attribute;
            case Cast cast when keepsInteger(cast) -> column(cast.operand());
            default -> null;
        };
    }
}
