package dev.ingot.codegen;

import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.tree.Lists;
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
                            || Lists.any(
                                    candidate.children(), input -> HeldAddresses.mayBeStates(input.output(), input)))) {
                found.add(candidate);
            }
        });
        return found.isEmpty() ? node : found.getFirst();
    }

    /// The operators from `top` down to `node`, with `replacement` in place of that.
    static PhysicalPlan over(PhysicalPlan top, PhysicalPlan node, PhysicalPlan replacement) {
        return top == node ? replacement : top.mapChildren(child -> over(child, node, replacement));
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
