package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import java.util.List;
import java.util.Optional;

/// Drops the repeated candidates of an IN list, and turns a list of one into an equality. A NULL candidate stays,
/// since it turns FALSE into NULL.
public final class OptimizeIn implements ExprRule<InList> {
    @Override
    public Optional<Expr> rewrite(InList list, PlannerContext context) {
        List<Expr> candidates = Exprs.withoutRepeats(list.candidates());
        if (candidates.size() == 1) {
            return Optional.of(Predicates.equal(list.value(), candidates.getFirst()));
        }
        return candidates.size() < list.candidates().size()
                ? Optional.of(new InList(list.value(), candidates))
                : Optional.empty();
    }
}
