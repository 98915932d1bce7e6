package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;

/// Stops an outer join from padding rows with NULLs when a filter or join above it drops all such rows.
public final class EliminateOuterJoin implements Rule<Plan> {
    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        List<Plan> inputs = switch (plan) {
            case Filter(Join input, Expr predicate) -> List.of(narrow(input, predicate));
            case Join join
            when join.left() instanceof Join || join.right() instanceof Join ->
                List.of(
                        join.type().keepsUnmatchedLeft() ? join.left() : narrow(join.left(), join.condition()),
                        join.type().keepsUnmatchedRight() ? join.right() : narrow(join.right(), join.condition()));
            default -> List.of();
        };
        return inputs.isEmpty() || Lists.same(inputs, plan.children())
                ? Optional.empty()
                : Optional.of(plan.withChildren(inputs));
    }

    /// `plan` without the padded rows that `predicate` rejects, in it or in the inner joins at its top.
    private static Plan narrow(Plan plan, Expr predicate) {
        if (!(plan instanceof Join join)) {
            return plan;
        }
        JoinType type = join.type();
        if (type == JoinType.INNER) {
            return join.mapChildren(input -> narrow(input, predicate));
        }
        if (type != JoinType.LEFT_OUTER && type != JoinType.RIGHT_OUTER && type != JoinType.FULL_OUTER) {
            return plan;
        }
        boolean keepsLeft = type.keepsUnmatchedLeft()
                && !Predicates.rejectsNull(predicate, join.right().output()::contains);
        boolean keepsRight = type.keepsUnmatchedRight()
                && !Predicates.rejectsNull(predicate, join.left().output()::contains);
        JoinType narrowed = keepsLeft
                ? (keepsRight ? JoinType.FULL_OUTER : JoinType.LEFT_OUTER)
                : (keepsRight ? JoinType.RIGHT_OUTER : JoinType.INNER);
        return narrowed == type
                ? plan
                : new Join(join.left(), join.right(), narrowed, join.condition(), null, join.hint());
    }
}
