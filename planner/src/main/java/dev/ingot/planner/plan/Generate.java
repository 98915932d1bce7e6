package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// Gives each input row once for each row that its generator gives for it.
public record Generate(Plan input, Generator generator) implements Plan {
    @Override
    public List<Attribute> output() {
        return Lists.concat(input.output(), generator.output());
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Generate(children.getFirst(), generator);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Generate(input, generator.over(rewrite.apply(generator.collection())));
    }
}
