package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// A recursive CTE: the rows of `anchor`, then those that `step` makes of them, and so on until a level has none.
/// Both inputs match `output` by position and type.
///
/// @param table what `step` scans for the rows of the level before
public record Recursion(Plan anchor, Plan step, WorkingTable table, RecursionLimits limits, List<Attribute> output)
        implements Plan {
    @Override
    public List<Plan> children() {
        return List.of(anchor, step);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Recursion(children.get(0), children.get(1), table, limits, output);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return this;
    }

    public Recursion withLimits(RecursionLimits other) {
        return new Recursion(anchor, step, table, other, output);
    }
}
