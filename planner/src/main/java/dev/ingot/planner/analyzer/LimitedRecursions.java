package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import java.util.ArrayList;
import java.util.List;

/// Tells the recursions right below a LIMIT how many rows are wanted. That decides whether an endless one is an error,
/// so it is not left to the optimizer.
record LimitedRecursions(long wanted, Analysis analysis) {
    Plan in(Plan plan) {
        List<Plan> recursions = new ArrayList<>();
        Plans.forEachOperator(plan, operator -> {
            if (operator instanceof Recursion) {
                recursions.add(operator);
            }
        });
        return recursions.isEmpty() ? plan : limit(plan);
    }

    private Plan limit(Plan plan) {
        analysis.countSteps(1);
        return switch (plan) {
            case Recursion recursion -> recursion.withLimits(recursion.limits().under(wanted));
            case Project _, Union _ -> plan.mapChildren(this::limit);
            case Shared use -> limit(use);
            default -> plan;
        };
    }

    /// Other uses may want more, so this one gets a copy.
    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    private Plan limit(Shared use) {
        Plan limited = limit(use.definition());
        return limited == use.definition()
                ? use
                : use.inline(limited, analysis.context().ids());
    }
}
