package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import java.util.List;

/// A subquery freed of its correlation: for an outer row, its rows are those of `plan` that satisfy `conditions`.
/// The plan's output includes the subquery's.
record Decorrelated(Plan plan, List<Expr> conditions) {
    /// The conditions, followed by more.
    Expr conditionAnd(List<Expr> more) {
        return Predicates.and(Lists.concat(conditions, more));
    }

    /// With no rows for an outer row that fails the guards, which are tested first.
    Decorrelated guardedBy(List<Expr> guards) {
        return new Decorrelated(plan, Lists.concat(guards, conditions));
    }
}
