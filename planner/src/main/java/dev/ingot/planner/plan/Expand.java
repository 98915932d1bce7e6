package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Gives each input row once for each projection, as grouping sets need.
public record Expand(Plan input, List<List<Expr>> projections, List<Attribute> output) implements Plan {
    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Expand(children.getFirst(), projections, output);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Expand(input, Lists.map(projections, projection -> Lists.map(projection, rewrite)), output);
    }
}
