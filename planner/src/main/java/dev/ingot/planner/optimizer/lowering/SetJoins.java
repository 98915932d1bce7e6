package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.SetOperation;
import java.util.LinkedHashSet;
import java.util.List;

/// The joins that set operations become.
final class SetJoins {
    private SetJoins() {}

    /// Joins the inputs on all their columns.
    static Join join(SetOperation plan, JoinType type) {
        return new Join(plan.left(), plan.right(), type, sameRow(plan));
    }

    /// Joins the inputs' distinct rows, each with the number of its copies.
    static Join joinCounts(SetOperation plan, JoinType type, Attribute leftCount, Attribute rightCount) {
        return new Join(counted(plan.left(), leftCount), counted(plan.right(), rightCount), type, sameRow(plan));
    }

    private static Plan counted(Plan input, Attribute count) {
        List<Attribute> columns = List.copyOf(new LinkedHashSet<>(input.output()));
        return Plans.distinct(input, columns, List.of(new AggregateCall(count, AggregateFunction.COUNT, List.of())));
    }

    private static Expr sameRow(SetOperation plan) {
        return Predicates.and(
                Predicates.allSame(plan.left().output(), plan.right().output()));
    }
}
