package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;
import java.util.function.UnaryOperator;

/// One use of a subplan that is computed once. All uses with one id have the same definition, which is not a child:
/// a rewrite for one use must not reach it. `columns` gives the definition's index for each attribute of `output`.

public record Shared(int id, Plan definition, List<Integer> columns, List<Attribute> output) implements Plan {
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

    /// This use of another definition with the same output.
    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Shared withDefinition(Plan other) {
        return other == definition ? this : new Shared(id, other, columns, output);
    }
}
