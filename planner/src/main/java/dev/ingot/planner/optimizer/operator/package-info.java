/// Rules that remove, merge and narrow operators.
@NullMarked
package dev.ingot.planner.optimizer.operator;

import org.jspecify.annotations.NullMarked;
