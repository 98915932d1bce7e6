/// Logical optimization. Start at [Optimizer], which lists every rule in the order in which they run.
///
/// - Mandatory rules leave only operators and aggregates that can be executed. All others only make a plan faster.
/// - An expression that can fail never moves ahead of what guards it, unless ranges prove it safe.
@NullMarked
package dev.ingot.planner.optimizer;

import org.jspecify.annotations.NullMarked;
