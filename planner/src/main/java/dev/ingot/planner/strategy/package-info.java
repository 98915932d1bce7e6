/// From an optimized logical plan to a physical one. Start at [PhysicalPlanner].
///
/// Build sides and runtime filters are decided by the cost model. This package adds the strategy of each join, and
/// narrows what stages keep. [PhysicalPlanPrinter] writes the result for EXPLAIN.
@NullMarked
package dev.ingot.planner.strategy;

import org.jspecify.annotations.NullMarked;
