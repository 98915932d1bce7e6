package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Moves a limit below a projection, where it may meet a sort. It also bounds each input of a union and the preserved
/// side of an outer join, no more of whose rows can be needed.
public final class LimitPushDown implements Rule<Limit> {
    @Override
    public Optional<Plan> rewrite(Limit limit, PlannerContext context) {
        Plan input = limit.input();
        if (input instanceof Project project) {
            // Skipped rows still advance a generator such as rand(seed).
            return limit.offset() == 0 || Lists.all(Plans.expressions(project), Expr::isDeterministic)
                    ? Optional.of(project.mapChildren(below -> limit.withChildren(List.of(below))))
                    : Optional.empty();
        }
        if (limit.count() >= Long.MAX_VALUE - limit.offset()) {
            return Optional.empty();
        }
        long needed = limit.count() + limit.offset();
        List<Plan> bounded = switch (input) {
            case Union union -> Lists.map(union.inputs(), branch -> bound(branch, needed));
            case Join join when join.type() == JoinType.LEFT_OUTER -> List.of(bound(join.left(), needed), join.right());
            case Join join
            when join.type() == JoinType.RIGHT_OUTER -> List.of(join.left(), bound(join.right(), needed));
            default -> input.children();
        };
        return Lists.same(bounded, input.children())
                ? Optional.empty()
                : Optional.of(limit.withChildren(List.of(input.withChildren(bounded))));
    }

    private static Plan bound(Plan plan, long rows) {
        return RowBounds.maxRows(plan) <= rows ? plan : new Limit(plan, rows, 0);
    }
}
