/// Turns subqueries into joins. Start at [RewriteSubqueries].
///
/// - Subqueries are rewritten from the innermost out, so the plan of the one at hand holds none of its own. It may
///   still read columns from further out, which count as constants until their own turn comes.
/// - [PredicatePullUp] removes simple correlation at no cost. What it cannot, [DomainPushDown] does.
/// - Nothing that can fail is evaluated for a row that the subquery, run once for each outer row, would not have seen.
@NullMarked
package dev.ingot.planner.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
