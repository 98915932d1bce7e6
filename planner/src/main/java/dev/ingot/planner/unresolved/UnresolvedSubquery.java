package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.List;

/// A query used as a value. Rules do not reach its plan, which is analyzed once the columns around it are known.
///
/// @param children for IN, the values to look for
public record UnresolvedSubquery(Subquery.Kind kind, List<Expr> children, Plan plan, Span span)
        implements UnresolvedExpr {
    @Override
    public Expr withChildren(List<Expr> children) {
        return new UnresolvedSubquery(kind, children, plan, span);
    }

    @Override
    public String describe(List<String> children) {
        return new Subquery(kind, this.children, plan).describe(children);
    }
}
