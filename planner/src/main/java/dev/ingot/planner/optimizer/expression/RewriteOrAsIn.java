package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Turns a disjunction that compares one column with constants into an IN list, which a scan can test.
public final class RewriteOrAsIn implements ExprRule<Or> {
    @Override
    public Optional<Expr> rewrite(Or or, PlannerContext context) {
        List<Expr> constants = new ArrayList<>();
        Attribute column = null;
        for (Expr term : or.terms()) {
            Membership membership = Membership.of(term);
            if (membership == null || (column != null && !column.equals(membership.column()))) {
                return Optional.empty();
            }
            column = membership.column();
            constants.addAll(membership.constants());
        }
        return column == null ? Optional.empty() : Optional.of(new InList(column, constants));
    }
}
