package dev.ingot.planner.rule;

import dev.ingot.planner.plan.Plan;

/// A rewrite that needs to see the whole plan. It does its own walking, into subqueries and shared definitions too.
public non-sealed interface Pass extends Rewrite {
    /// The new plan, or `plan` itself if nothing changed.
    Plan rewrite(Plan plan, PlannerContext context);
}
