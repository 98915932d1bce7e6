/// Immutable expression trees. Start at [Expr].
///
/// Once analysis is over, every implicit cast is spelled out: operands have exactly the types that their node needs.
@NullMarked
package dev.ingot.planner.expr;

import org.jspecify.annotations.NullMarked;
