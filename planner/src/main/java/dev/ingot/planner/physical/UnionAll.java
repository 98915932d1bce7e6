package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// The rows of each input in turn. Inputs match `output` by position.
public record UnionAll(List<PhysicalPlan> inputs, List<Attribute> output, double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> children() {
        return inputs;
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new UnionAll(children, output, estimatedRows);
    }
}
