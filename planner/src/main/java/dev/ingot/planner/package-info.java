/// From SQL text to a physical plan, as immutable trees. Start at [QueryPlans], which takes a query through the
/// `analyzer`, `optimizer` and `strategy` packages in turn.
@NullMarked
package dev.ingot.planner;

import org.jspecify.annotations.NullMarked;
