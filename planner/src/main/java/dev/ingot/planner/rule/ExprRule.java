package dev.ingot.planner.rule;

import dev.ingot.planner.expr.Expr;
import java.util.Optional;

/// One local rewrite of an expression, wherever it stands. It is offered only nodes of the class that it names as `E`,
/// after their operands.
public non-sealed interface ExprRule<E extends Expr> extends Rewrite {
    /// What should stand in place of `expr`, or nothing if the rule declines.
    Optional<Expr> rewrite(E expr, PlannerContext context);
}
