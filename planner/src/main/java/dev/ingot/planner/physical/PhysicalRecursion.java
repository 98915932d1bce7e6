package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.RecursionLimits;
import dev.ingot.planner.plan.WorkingTable;
import java.util.List;

/// Keeps the rows of `anchor`, and runs `step` over the latest level until that is empty. See [Recursion].
public record PhysicalRecursion(
        PhysicalPlan anchor,
        PhysicalPlan step,
        WorkingTable table,
        RecursionLimits limits,
        List<Attribute> output,
        double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> children() {
        return List.of(anchor, step);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalRecursion(children.get(0), children.get(1), table, limits, output, estimatedRows);
    }
}
