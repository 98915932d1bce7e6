/// Logical plans: what a query computes, and not how. Start at [Plan].
///
/// Each attribute is defined by one operator, and operators above may pass it through under the same id.
@NullMarked
package dev.ingot.planner.plan;

import org.jspecify.annotations.NullMarked;
