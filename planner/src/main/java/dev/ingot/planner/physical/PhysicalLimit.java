package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import java.util.List;

/// Skips `offset` rows and keeps the next `count`, and stops its input once it has them.
public record PhysicalLimit(PhysicalPlan input, long count, long offset, double estimatedRows) implements PhysicalPlan {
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
        return new PhysicalLimit(children.getFirst(), count, offset, estimatedRows);
    }
}
