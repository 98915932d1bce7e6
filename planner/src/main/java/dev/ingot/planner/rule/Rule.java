package dev.ingot.planner.rule;

import dev.ingot.planner.plan.Plan;
import java.util.Optional;

/// One local rewrite. It is offered only operators of the class that it names as `P`.
///
/// In an analyzed plan, the result must have the same output, in the same order.
public non-sealed interface Rule<P extends Plan> extends Rewrite {
    /// What should stand in place of `plan`, or nothing if the rule declines.
    Optional<Plan> rewrite(P plan, PlannerContext context);
}
