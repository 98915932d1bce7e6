package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import java.util.Optional;
import java.util.Set;

/// Drops `upper` around `upper`, and `lower` around `lower`. Mixed pairs stay, because case conversion loses
/// information: `lower(upper('ß'))` is `ss`.
public final class SimplifyCaseConversionExpressions implements ExprRule<Call> {
    private static final Set<String> IDEMPOTENT = Set.of("upper", "ucase", "lower", "lcase");

    @Override
    public Optional<Expr> rewrite(Call call, PlannerContext context) {
        return IDEMPOTENT.contains(call.function().name())
                        && call.operands().getFirst() instanceof Call inner
                        && inner.function().method().equals(call.function().method())
                ? Optional.of(inner)
                : Optional.empty();
    }
}
