package dev.ingot.planner.optimizer.expression;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Factors out of a disjunction what all its terms require: `(a AND b) OR (a AND c)` becomes `a AND (b OR c)`. That
/// often frees a join key. The common part is tested first, so it must be unable to fail.
public final class ExtractCommonConjuncts implements ExprRule<Or> {
    @Override
    public Optional<Expr> rewrite(Or or, PlannerContext context) {
        List<List<Expr>> terms = Lists.map(or.terms(), Predicates::conjuncts);
        Set<Expr> common = new LinkedHashSet<>(terms.getFirst());
        for (List<Expr> term : terms) {
            common.retainAll(term);
        }
        common.removeIf(conjunct -> !Failures.isMovable(conjunct, Plans.oneRow()));
        if (common.isEmpty()) {
            return Optional.empty();
        }
        Expr rest = Predicates.or(Lists.map(
                terms, term -> Predicates.and(Lists.filter(term, conjunct -> !common.contains(conjunct)))));
        return Optional.of(Predicates.and(Lists.concat(List.copyOf(common), List.of(rest))));
    }
}
