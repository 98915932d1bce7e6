package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// Filters rows before they are copied, if the predicate reads only columns that are the same in every copy.
public final class PushPredicateThroughExpand implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Expand expand)) {
            return Optional.empty();
        }
        Map<Attribute, Expr> unchanged = new HashMap<>();
        for (int column : Lists.indexes(expand.output().size())) {
            Expr value = expand.projections().getFirst().get(column);
            if (Exprs.isLeaf(value)
                    && Lists.all(
                            expand.projections(),
                            projection -> projection.get(column).equals(value))) {
                unchanged.put(expand.output().get(column), value);
            }
        }
        return FilterPush.push(
                filter,
                conjunct -> conjunct.readsOnly(unchanged.keySet()),
                moved -> FilterPush.beneath(expand, new Substitution(unchanged).apply(moved)));
    }
}
