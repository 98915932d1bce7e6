package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// UNION ALL. Inputs match `output` by position and type, and its attributes are its own.
public record Union(List<Plan> inputs, List<Attribute> output) implements Plan {
    @Override
    public List<Plan> children() {
        return inputs;
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Union(children, output);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return this;
    }
}
