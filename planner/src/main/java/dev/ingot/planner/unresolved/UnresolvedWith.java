package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/// WITH. Its queries are not children, because nothing in them can be looked up before the names it defines are known.
///
/// @param definitions each can read those before it and, if `recursive`, itself
public record UnresolvedWith(List<Definition> definitions, boolean recursive, Plan body) implements UnresolvedPlan {
    /// One named query.
    ///
    /// @param maxLevels the number after MAX RECURSION LEVEL
    public record Definition(SubqueryAlias query, OptionalLong maxLevels) {}

    @Override
    public List<Plan> innerPlans() {
        return Lists.concat(Lists.map(definitions, Definition::query), List.of(body));
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedWith " + (recursive ? "recursive " : "")
                + Lists.map(definitions, definition -> definition.query().alias());
    }
}
