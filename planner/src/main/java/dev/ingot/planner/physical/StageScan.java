package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// The rows of a stage that has run. It may be put anywhere in a new plan, once, with the same `output`.
///
/// @param origin the subtree that it stands for
/// @param rows how many rows it has
public record StageScan(int stage, PhysicalPlan origin, List<Attribute> output, long rows, double estimatedRows)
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
