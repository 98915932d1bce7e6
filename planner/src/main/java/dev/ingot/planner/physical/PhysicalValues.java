package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Literal;
import java.util.List;

/// Rows of constants.
public record PhysicalValues(List<Attribute> output, List<List<Literal>> rows, double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> children() {
        return List.of();
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return this;
    }
}
