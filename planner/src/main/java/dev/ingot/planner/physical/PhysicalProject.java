package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// Computes its output from each input row, where that is first needed.
public record PhysicalProject(PhysicalPlan input, List<Assignment> assignments, double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<Attribute> output() {
        return Assignment.targets(assignments);
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalProject(children.getFirst(), assignments, estimatedRows);
    }
}
