package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;

/// A UNION of two or more queries, or an INTERSECT or EXCEPT of two.
public record UnresolvedSetOperation(Kind kind, boolean all, List<Plan> children, Span span) implements UnresolvedPlan {
    public enum Kind {
        UNION,
        INTERSECT,
        EXCEPT
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new UnresolvedSetOperation(kind, all, children, span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedSetOperation " + kind + (all ? " ALL" : "");
    }
}
