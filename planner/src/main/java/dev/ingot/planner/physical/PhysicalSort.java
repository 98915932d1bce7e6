package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.SortOrder;
import java.util.List;

/// Orders rows and keeps the first `limit`: a top-N unless that is `Long.MAX_VALUE`.
public record PhysicalSort(PhysicalPlan input, List<SortOrder> orders, long limit, double estimatedRows)
        implements PhysicalPlan {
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
        return new PhysicalSort(children.getFirst(), orders, limit, estimatedRows);
    }
}
