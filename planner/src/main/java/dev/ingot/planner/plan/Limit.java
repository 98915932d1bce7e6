package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// Skips `offset` rows and keeps the next `count`, which is `Long.MAX_VALUE` for all of them.
public record Limit(Plan input, long count, long offset) implements Plan {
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
        return new Limit(children.getFirst(), count, offset);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return this;
    }
}
