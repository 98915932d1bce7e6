package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Orders rows. The order survives the projections, filters and limits above it.
public record Sort(Plan input, List<SortOrder> orders) implements Plan {
    @Override
    public List<Attribute> output() {
        return input.output();
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Sort(children.getFirst(), orders);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Sort(input, Lists.map(orders, order -> order.map(rewrite)));
    }
}
