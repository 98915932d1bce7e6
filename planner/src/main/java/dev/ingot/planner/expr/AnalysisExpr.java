package dev.ingot.planner.expr;

import java.util.List;

/// An expression that only analysis and the first rewrites see, such as an unresolved name or a subquery.
/// None is left in an optimized plan.

public non-sealed interface AnalysisExpr extends Expr {
    /// How it reads in a printed plan, given how its children do.
    String describe(List<String> children);
}
