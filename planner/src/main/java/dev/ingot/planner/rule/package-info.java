/// The machinery that rewrites plans, for analysis and optimization alike. Start at [Rule], then [RuleExecutor].
///
/// - A rule looks at one place and never recurses; the executor walks, repeats, traces and validates.
/// - Rules hold no state, so one instance serves every query. What belongs to a query is in its [PlannerContext].
@NullMarked
package dev.ingot.planner.rule;

import org.jspecify.annotations.NullMarked;
