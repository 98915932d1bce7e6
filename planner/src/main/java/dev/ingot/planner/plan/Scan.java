package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.source.TableSource;
import java.util.List;
import java.util.function.UnaryOperator;

/// Reads some columns of a source: `columns` gives the source's index for each attribute of `output`.
public record Scan(String name, TableSource source, List<Integer> columns, List<Attribute> output) implements Plan {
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
        return this;
    }
}
