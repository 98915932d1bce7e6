package dev.ingot.codegen;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// The operators just above a spilled one that run along with it on each partition: filters, so that what they drop
/// is not stored, and projections that finish aggregates' states, so that what those point at can be freed.
@SuppressWarnings("ReferenceEquality") // a place in a plan is the very node
final class Followers {
    private Followers() {}

    /// The highest of them, or `node` itself.
    static PhysicalPlan top(PhysicalPlan root, PhysicalPlan node) {
        List<PhysicalPlan> found = new ArrayList<>();
        root.forEach(candidate -> {
            if (leadsTo(candidate, node)
                    && (candidate instanceof PhysicalFilter
                            || Lists.any(candidate.children(), input -> mayBeStates(input.output(), input)))) {
                found.add(candidate);
            }
        });
        return found.isEmpty() ? node : found.getFirst();
    }

    /// The operators from `top` down to `node`, with `replacement` in place of that.
    static PhysicalPlan over(PhysicalPlan top, PhysicalPlan node, PhysicalPlan replacement) {
        return top == node ? replacement : top.mapChildren(child -> over(child, node, replacement));
    }

    /// Whether any of these values of `plan` may be an aggregate's unfinished state. A copy of one still holds
    /// addresses in the memory of the stages that made it.
    static boolean mayBeStates(List<? extends Expr> values, PhysicalPlan plan) {
        return Lists.any(values, value -> value.type() == Primitive.BINARY) && makesStates(plan);
    }

    private static boolean makesStates(PhysicalPlan plan) {
        return plan.exists(node -> switch (node) {
            case HashAggregate aggregate ->
                Lists.any(aggregate.calls(), call -> call.function() instanceof AggregateFunction.Stateful);
            case StageScan scan -> makesStates(scan.origin());
            case SharedScan scan -> makesStates(scan.definition());
            default -> false;
        });
    }

    private static boolean leadsTo(PhysicalPlan plan, PhysicalPlan node) {
        return plan == node
                || switch (plan) {
                    case PhysicalFilter filter -> filter.predicate().isDeterministic() && leadsTo(filter.input(), node);
                    case PhysicalProject project ->
                        Lists.all(project.assignments(), each -> each.value().isDeterministic())
                                && leadsTo(project.input(), node);
                    default -> false;
                };
    }
}
