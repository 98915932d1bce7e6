/// Estimates, costs, and the rewrites that are chosen by cost.
///
/// Start at [CostModel], which turns a logical plan into an [Outline]: the plan with its build sides and runtime
/// filters decided, and the rows and time expected of each operator. The rules of [CostBasedRules] compare outlines,
/// and the physical planner spells out the last one.
///
/// - An [Estimate] ignores runtime filters, so it is the same wherever a subplan stands. [Outline#rows()] counts them.
/// - Estimates only steer. What makes a rewrite sound comes from the plan and from guarantees, as in [Dependencies].
@NullMarked
package dev.ingot.planner.cost;

import org.jspecify.annotations.NullMarked;
