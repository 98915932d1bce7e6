package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

    /// This use as a plan of its own, over a copy of a definition with the same output.
    public Plan inline(Plan inlined, AttributeIds ids) {
        Plan copy = PlanCopier.copy(inlined, ids);
        return new Project(copy, Assignment.zip(output, Lists.map(columns, copy.output()::get)));
    }

    /// This use of another definition with the same output.
    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Shared withDefinition(Plan other) {
        return other == definition ? this : new Shared(id, other, columns, output);
    }

    /// Does not descend into the definition, which could take exponential time where definitions use each other.
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof Shared that
                && id == that.id
                && definition == that.definition
                && columns.equals(that.columns)
                && output.equals(that.output);
    }

    @Override
    public int hashCode() {
        return id;
    }
}
