package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// Keeps the rows for which the predicate is true.
public record Filter(Plan input, Expr predicate) implements Plan {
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
        return new Filter(children.getFirst(), predicate);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Filter(input, rewrite.apply(predicate));
    }
}
