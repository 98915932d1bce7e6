package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.tree.Lists;
import java.util.List;

/// A subquery without the projections at its top, which are better evaluated after the join, for the rows that match.
///
/// @param values the subquery's columns, as expressions over `core`
/// @param having what the one row of `core`, if that is an aggregate without keys, must satisfy
record SubqueryTop(Plan core, List<Expr> values, List<Expr> having) {
    /// Past this size, projections stay in the plan: merging them can grow an expression exponentially.
    private static final int MAX_SIZE = 200;

    static SubqueryTop of(Plan subquery) {
        return new SubqueryTop(subquery, List.copyOf(subquery.output()), List.of()).peeled();
    }

    private SubqueryTop peeled() {
        return switch (core) {
            case Project project
            when canAbsorb(project) -> {
                Substitution below = Substitution.of(project.assignments());
                yield new SubqueryTop(project.input(), Lists.map(values, below), Lists.map(having, below)).peeled();
            }
            case Filter(Plan input, Expr predicate)
            when RowBounds.isExactlyOneRow(input) && predicate.isDeterministic() ->
                new SubqueryTop(input, values, Lists.concat(List.of(predicate), having)).peeled();
            case Sort sort -> new SubqueryTop(sort.input(), values, having).peeled();
            case Limit(Plan input, long count, long offset)
            when offset == 0 && RowBounds.maxRows(input) <= count -> new SubqueryTop(input, values, having).peeled();
            default -> this;
        };
    }

    private boolean canAbsorb(Project project) {
        List<Expr> exprs = Lists.concat(Lists.concat(values, having), Plans.expressions(project));
        return Lists.all(exprs, expr -> expr.isDeterministic() && Exprs.size(expr) <= MAX_SIZE);
    }

    /// The core, with its condition applied.
    Plan rows() {
        return Plans.filter(core, having);
    }
}
