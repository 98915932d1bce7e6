package dev.ingot.planner.expr;

import dev.ingot.runtime.function.ScalarFunction;
/// An expression that is computed by calling a function on its children.
import java.util.List;

public sealed interface Invocation permits Call, Arithmetic, Cast {
    ScalarFunction function();

    List<Expr> children();
}
