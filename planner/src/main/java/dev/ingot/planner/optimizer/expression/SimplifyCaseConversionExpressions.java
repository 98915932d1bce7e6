package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.function.KnownFunction;
import java.util.Optional;

/// Drops `upper` around `upper`, and `lower` around `lower`. Mixed pairs stay, because case conversion loses
/// information: `lower(upper('ß'))` is `ss`.
public final class SimplifyCaseConversionExpressions implements ExprRule<Call> {
    @Override
    public Optional<Expr> rewrite(Call call, PlannerContext context) {
        return (KnownFunction.UPPER.matches(call.function()) || KnownFunction.LOWER.matches(call.function()))
                        && call.operands().getFirst() instanceof Call inner
                        && inner.function().method().equals(call.function().method())
                ? Optional.of(inner)
                : Optional.empty();
    }
}
