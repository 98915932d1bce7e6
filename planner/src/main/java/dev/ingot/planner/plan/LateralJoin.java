package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Pairs each row of `left` with the rows that a subquery gives for it. The join's condition is a filter in the
/// subquery.
///
/// @param right an expression, so that whatever reaches a correlated subquery reaches this one too
/// @param outer whether a row for which the subquery has none comes out, with NULLs
public record LateralJoin(Plan left, Subquery right, boolean outer) implements AnalysisPlan {
    public LateralJoin(Plan left, Plan right, Expr condition, boolean outer) {
        this(
                left,
                new Subquery(Subquery.Kind.LATERAL, List.of(), Plans.filter(right, Predicates.conjuncts(condition))),
                outer);
    }

    @Override
    public List<Attribute> output() {
        return Lists.concat(left.output(), right.plan().output());
    }

    @Override
    public List<Plan> children() {
        return List.of(left);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new LateralJoin(children.getFirst(), right, outer);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new LateralJoin(left, (Subquery) rewrite.apply(right), outer);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "LateralJoin " + (outer ? "left_outer " : "inner ") + printer.apply(right);
    }
}
