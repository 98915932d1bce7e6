package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Rows written out in the query. One row of no columns stands for a missing FROM, and no rows for an empty relation.
public record Values(List<Attribute> output, List<List<Expr>> rows) implements Plan {
    @Override
    public List<Plan> children() {
        return List.of();
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return this;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Values(output, Lists.map(rows, row -> Lists.map(row, rewrite)));
    }
}
