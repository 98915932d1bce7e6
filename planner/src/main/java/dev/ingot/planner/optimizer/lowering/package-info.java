/// Rewrites of aggregates and set operations that have no operator of their own into those that do.
/// All are mandatory, and none reads its input twice.
@NullMarked
package dev.ingot.planner.optimizer.lowering;

import org.jspecify.annotations.NullMarked;
