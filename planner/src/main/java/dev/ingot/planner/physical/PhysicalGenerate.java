package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Generator;
import dev.ingot.planner.tree.Lists;
import java.util.List;

/// Gives each input row once for each row that its generator gives for it.
public record PhysicalGenerate(PhysicalPlan input, Generator generator, double estimatedRows) implements PhysicalPlan {
    @Override
    public List<Attribute> output() {
        return Lists.concat(input.output(), generator.output());
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalGenerate(children.getFirst(), generator, estimatedRows);
    }
}
