package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Drops the branches of a CASE that a constant condition rules out.
public final class SimplifyConditionals implements ExprRule<Case> {
    @Override
    public Optional<Expr> rewrite(Case branches, PlannerContext context) {
        if (!Lists.any(branches.conditions(), Literal.class::isInstance)) {
            return Optional.empty();
        }
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        Expr otherwise = branches.otherwise();
        for (int i = 0; i < branches.conditions().size(); i++) {
            Expr condition = branches.conditions().get(i);
            if (condition.equals(Literal.TRUE)) {
                otherwise = branches.results().get(i);
                break;
            }
            if (!(condition instanceof Literal)) {
                conditions.add(condition);
                results.add(branches.results().get(i));
            }
        }
        return Optional.of(conditions.isEmpty() ? otherwise : new Case(conditions, results, otherwise));
    }
}
