/// Planning again while a query runs. Start at [AdaptiveReplanner].
///
/// What is left of the physical plan is turned back into a logical one, in which each finished stage is a subplan of
/// known size, and goes through the same join ordering and physical planning as at first.
@NullMarked
package dev.ingot.planner.adaptive;

import org.jspecify.annotations.NullMarked;
