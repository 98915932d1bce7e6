package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.LateralJoin;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.List;

/// Rewrites an outer, semi or anti join whose condition has a subquery that reads both sides. Such a subquery can be
/// joined to neither, so one side becomes a subquery of the other, with the condition as its filter.
final class DependentJoins {
    private DependentJoins() {}

    static Plan of(Join join, AttributeIds ids) {
        return switch (join.type()) {
            case LEFT_OUTER -> new LateralJoin(join.left(), join.right(), join.condition(), true);
            case RIGHT_OUTER -> new LateralJoin(join.right(), join.left(), join.condition(), true);
            case LEFT_SEMI -> new Filter(join.left(), exists(join.right(), join.condition()));
            case LEFT_ANTI -> new Filter(join.left(), new Not(exists(join.right(), join.condition())));
            case FULL_OUTER -> full(join, ids);
            case INNER, MARK, SINGLE -> throw new IllegalArgumentException(join.type() + " needs no dependent join");
        };
    }

    private static Expr exists(Plan rows, Expr condition) {
        return new Subquery(Subquery.Kind.EXISTS, List.of(), new Filter(rows, condition));
    }

    /// The left outer join, and then the right rows that match nothing.
    private static Plan full(Join join, AttributeIds ids) {
        if (!Plans.isDeterministic(join)) {
            throw QueryException.unsupported("a random value in a FULL join whose subquery reads both sides");
        }
        Join first = (Join) PlanCopier.copy(join, ids);
        Join second = (Join) PlanCopier.copy(join, ids);
        List<Assignment> nulls = Lists.map(
                second.left().output(), column -> new Assignment(ids.freshFor(column), Literal.nullOf(column.type())));
        Plan unmatched = new Project(
                new Join(
                        /* left= */ second.right(), /* right= */ second.left(), JoinType.LEFT_ANTI, second.condition()),
                Lists.concat(nulls, Lists.map(second.right().output(), Assignment::identity)));
        return new Union(
                List.of(new Join(first.left(), first.right(), JoinType.LEFT_OUTER, first.condition()), unmatched),
                join.output());
    }
}
