package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.List;

/// Gives each input row once for each projection.
public record PhysicalExpand(
        PhysicalPlan input, List<List<Expr>> projections, List<Attribute> output, double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalExpand(children.getFirst(), projections, output, estimatedRows);
    }
}
