/// From an optimized logical plan to a physical one. Start at [PhysicalPlanner].
///
/// Build sides and runtime filters are decided by the cost model. This package adds the strategy of each join.
@NullMarked
package dev.ingot.planner.strategy;

import org.jspecify.annotations.NullMarked;
