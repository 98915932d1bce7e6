package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// VALUES, or the one row of no columns that a SELECT without FROM reads.
public record UnresolvedInlineTable(List<List<Expr>> rows, Span span) implements UnresolvedPlan {
    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedInlineTable(Lists.map(rows, row -> Lists.map(row, rewrite)), span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedInlineTable rows=" + rows.size();
    }
}
