package dev.ingot.spark.translate;

import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;

/// Translates casts.
final class Conversions {
    private Conversions() {}

    static Expr cast(org.apache.spark.sql.catalyst.expressions.Cast cast, DataType to, Scope scope) {
        Expr operand = scope.operand(cast);
        DataType from = operand.type();
        if (from.equals(to)) {
            return operand;
        }
        Mode mode = Mode.of(cast);
        boolean numbers = from.isNumeric() && to.isNumeric();
        if (!numbers && !agrees(from, to)) {
            throw QueryException.unsupported("a cast from " + from.sql() + " to " + to.sql());
        }
        if (!numbers) {
            scope.checkDefaultSettings(cast);
        }
        // Even where nothing can fail, a legacy cast prints small decimals in another way.
        if (mode == Mode.LEGACY && from instanceof DecimalType && to == Primitive.STRING) {
            Mode.requireAnsi(cast);
        }
        ZoneId zone = Functions.zone(cast);
        Expr converted = mode == Mode.TRY
                ? new Cast(operand, Casts.bindTry(from, to, zone))
                : Mode.checked(new Cast(operand, Casts.bind(from, to, zone)), cast);
        return from.isFloating() && to == Primitive.BIGINT ? clampingLargest(operand, converted) : converted;
    }

    /// Spark lets some intervals and timestamps leave their range, and converts nested values by rules of their own.
    private static boolean agrees(DataType from, DataType to) {
        return from == Primitive.VOID
                || !(from instanceof NestedType
                        || from instanceof IntervalType
                        || to instanceof IntervalType
                        || (from.isNumeric() && to == Primitive.TIMESTAMP));
    }

    /// Spark takes 2^63 for the largest BIGINT, which rounds to it.
    private static Expr clampingLargest(Expr operand, Expr converted) {
        return Exprs.choose(
                Predicates.equal(Exprs.cast(operand, Primitive.DOUBLE), new Literal(0x1p63, Primitive.DOUBLE)),
                Exprs.bigint(Long.MAX_VALUE),
                converted);
    }
}
