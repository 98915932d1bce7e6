package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// One use of a subplan that runs when the first use needs it. `columns` gives the definition's index for each
/// attribute of `output`.
public record SharedScan(
        int id, PhysicalPlan definition, List<Integer> columns, List<Attribute> output, double estimatedRows)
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
