/// Rules that simplify expressions. Each keeps an expression's value for NULL too, and never makes it fail for a row
/// for which it did not.
@NullMarked
package dev.ingot.planner.optimizer.expression;

import org.jspecify.annotations.NullMarked;
