package dev.ingot.planner.physical;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import java.util.List;

/// Groups rows in each thread, then merges the threads' groups. No call is DISTINCT or AVG.
///
/// @param partial skips the merge, and passes rows through if grouping does not reduce them
public record HashAggregate(
        PhysicalPlan input, List<Assignment> keys, List<AggregateCall> calls, boolean partial, double estimatedRows)
        implements PhysicalPlan {
    @Override
    public List<Attribute> output() {
        return Lists.concat(Assignment.targets(keys), Lists.map(calls, AggregateCall::target));
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new HashAggregate(children.getFirst(), keys, calls, partial, estimatedRows);
    }
}
