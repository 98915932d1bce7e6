package dev.ingot.planner.unresolved;

import dev.ingot.planner.plan.Plan;
import java.util.List;

/// An unresolved operator with one input.
public interface UnaryUnresolvedPlan extends UnresolvedPlan {
    Plan input();

    Plan withInput(Plan input);

    @Override
    default List<Plan> children() {
        return List.of(input());
    }

    @Override
    default Plan withChildren(List<Plan> children) {
        return withInput(children.getFirst());
    }
}
