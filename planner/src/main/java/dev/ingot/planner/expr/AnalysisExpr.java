package dev.ingot.planner.expr;

import java.util.List;

/// An expression that only analysis and the first rewrites see, such as an unresolved name or a subquery.
/// Only parameters are left in an optimized plan, and none in one that runs.
public non-sealed interface AnalysisExpr extends Expr {
    /// How it reads in a printed plan, given how its children do.
    String describe(List<String> children);
}
