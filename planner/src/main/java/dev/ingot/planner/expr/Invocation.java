package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ScalarFunction;
import java.util.List;

/// An expression that is computed by calling a function on its children.
public sealed interface Invocation permits Call, Arithmetic, Cast {
    ScalarFunction function();

    List<Expr> children();

    /// Whether the call itself, leaving aside its operands, can raise an error.
    default boolean mayRaise() {
        return function().has(ScalarFunction.Trait.CAN_FAIL) && !function().has(ScalarFunction.Trait.NULL_ON_ERROR);
    }
}
