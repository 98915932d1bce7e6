package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import java.util.Optional;

/// Drops a cast to the operand's own type, and the first of two casts between exact numbers if it loses nothing.
public final class SimplifyCasts implements ExprRule<Cast> {
    @Override
    public Optional<Expr> rewrite(Cast cast, PlannerContext context) {
        if (cast.operand().type().equals(cast.type())) {
            return Optional.of(cast.operand());
        }
        if (cast.operand() instanceof Cast(Expr source, var first)
                && ExactNumbers.widens(source.type(), first.resultType())
                && ExactNumbers.widens(first.resultType(), cast.type())) {
            return Optional.of(Exprs.cast(source, cast.type()));
        }
        return Optional.empty();
    }
}
