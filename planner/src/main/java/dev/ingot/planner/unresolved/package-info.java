/// A query as its text has it: names that are not looked up yet, and operators that have no types yet.
///
/// The parser builds these nodes and the analyzer replaces every one. Start at [UnresolvedPlan] and [UnresolvedExpr].
@NullMarked
package dev.ingot.planner.unresolved;

import org.jspecify.annotations.NullMarked;
