package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// A join. A comma or a cross join is an inner join on TRUE.
public record UnresolvedJoin(Plan left, Plan right, JoinType type, Criteria criteria, Span span)
        implements UnresolvedPlan {
    /// Which rows match.
    public sealed interface Criteria {}

    public record On(Expr condition) implements Criteria {}

    public record Using(List<String> columns) implements Criteria {}

    public record Natural() implements Criteria {}

    @Override
    public List<Plan> children() {
        return List.of(left, right);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new UnresolvedJoin(children.get(0), children.get(1), type, criteria, span);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return criteria instanceof On(Expr condition)
                ? new UnresolvedJoin(left, right, type, new On(rewrite.apply(condition)), span)
                : this;
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        String matching = switch (criteria) {
            case On(Expr condition) -> "on " + printer.apply(condition);
            case Using(List<String> columns) -> "using " + columns;
            case Natural() -> "natural";
        };
        return "UnresolvedJoin " + type.name().toLowerCase(Locale.ROOT) + " " + matching;
    }
}
