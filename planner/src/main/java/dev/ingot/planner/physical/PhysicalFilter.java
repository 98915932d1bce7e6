package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;

/// Keeps the rows for which the predicate is true, in generated code.
public record PhysicalFilter(PhysicalPlan input, Expr predicate, double estimatedRows) implements PhysicalPlan {
    @Override
    public List<Attribute> output() {
        return input.output();
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalFilter(children.getFirst(), predicate, estimatedRows);
    }
}
