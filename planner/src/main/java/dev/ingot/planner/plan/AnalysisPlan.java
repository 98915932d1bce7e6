package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.Function;

/// An operator that only analysis and the first rewrites see, such as an unresolved relation or INTERSECT.
/// None is left in an optimized plan.
public non-sealed interface AnalysisPlan extends Plan {
    /// Its line in a printed plan, given how expressions are printed.
    String describe(Function<Expr, String> printer);

    /// Plans that are printed below it, but that no rule reaches.
    default List<Plan> innerPlans() {
        return List.of();
    }
}
