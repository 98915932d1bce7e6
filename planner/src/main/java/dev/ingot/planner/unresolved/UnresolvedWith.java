package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.Function;

/// WITH. Its queries are not children, because nothing in them can be looked up before the names it defines are known.
///
/// @param definitions each can read those before it
public record UnresolvedWith(List<SubqueryAlias> definitions, Plan body) implements UnresolvedPlan {
    @Override
    public List<Plan> innerPlans() {
        return Lists.concat(definitions, List.of(body));
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedWith " + Lists.map(definitions, SubqueryAlias::alias);
    }
}
