/// Plans that serve many runs with different parameter values. Start at [Arguments].
///
/// A marker resolves to a [Parameter], which the optimizer treats as an unknown and the cost model as the value
/// that it had at first. [BoundPlans] puts each run's values into the physical plan, so no code is generated for a
/// parameter.
@NullMarked
package dev.ingot.planner.parameter;

import org.jspecify.annotations.NullMarked;
