package dev.ingot.spark.translate;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;

/// What an expression does with a bad value. Each holds the mode that it was made under, which for a view's need not be
/// the session's.
enum Mode {
    /// It fails, as Ingot's do.
    ANSI,
    /// It gives NULL.
    TRY,
    /// It wraps, clamps or gives NULL.
    LEGACY;

    /// Spark's expressions share no accessor for this, only the names of their fields.
    static Mode of(Expression expression) {
        for (int field = 0; field < expression.productArity(); field++) {
            Object value = expression.productElement(field);
            switch (expression.productElementName(field)) {
                case "evalMode" -> {
                    return valueOf(value.toString());
                }
                case "evalContext" -> {
                    return valueOf(((NumericEvalContext) value).evalMode().toString());
                }
                case "failOnError", "ansiEnabled" -> {
                    return (Boolean) value ? ANSI : LEGACY;
                }
                case "nullOnOverflow" -> {
                    return (Boolean) value ? TRY : ANSI;
                }
                default -> {}
            }
        }
        return ANSI;
    }

    /// `translated`, unless it could fail where Spark's expression would not.
    static Expr checked(Expr translated, Expression original) {
        boolean fails = translated instanceof Invocation call
                ? call.function().has(ScalarFunction.Trait.CAN_FAIL)
                : translated.canFail();
        if (fails) {
            requireAnsi(original);
        }
        return translated;
    }

    static void requireAnsi(Expression original) {
        Mode mode = of(original);
        if (mode != ANSI) {
            throw QueryException.unsupported(
                    original.prettyName() + (mode == TRY ? " that gives NULL for an error" : " without ANSI mode"));
        }
    }
}
