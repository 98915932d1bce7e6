package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.Optional;

/// Filters before projecting, with the projection's expressions in place of its columns. A conjunct that would grow by
/// much, or is deep already, stays, since a stack of projections could add to it at each level.
public final class PushPredicateThroughProject implements Rule<Filter> {
    private static final int MAX_GROWTH = 64;
    private static final int MAX_DEPTH = 32;

    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Project project)
                || !Lists.all(Plans.expressions(project), Expr::isDeterministic)) {
            return Optional.empty();
        }
        Substitution inline = Substitution.of(project.assignments());
        return FilterPush.push(
                filter,
                conjunct -> staysSmall(conjunct, inline),
                moved -> FilterPush.beneath(project, inline.apply(moved)));
    }

    private static boolean staysSmall(Expr conjunct, Substitution inline) {
        long growth = growth(conjunct, inline);
        return growth == 0 || (growth <= MAX_GROWTH && !isDeeperThan(conjunct, MAX_DEPTH));
    }

    private static boolean isDeeperThan(Expr expr, int levels) {
        return levels == 0 || Lists.any(expr.children(), child -> isDeeperThan(child, levels - 1));
    }

    private static long growth(Expr expr, Substitution inline) {
        long growth = expr instanceof Attribute ? Exprs.size(inline.apply(expr)) - 1 : 0;
        for (Expr child : expr.children()) {
            growth += growth(child, inline);
        }
        return growth;
    }
}
