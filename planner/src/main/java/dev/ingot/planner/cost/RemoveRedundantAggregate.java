package dev.ingot.planner.cost;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Turns an aggregate into a projection when its keys are unique in its input, so that each group is one row.
final class RemoveRedundantAggregate implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        return hasSingleRowGroups(aggregate) ? Optional.of(rowByRow(aggregate)) : Optional.empty();
    }

    /// Grouping makes -0.0 into 0.0, so such keys keep their aggregate.
    static boolean hasSingleRowGroups(Aggregate aggregate) {
        List<Expr> keys = Lists.map(aggregate.keys(), Assignment::value);
        return !keys.isEmpty()
                && Lists.all(keys, key -> Dependencies.equalMeansSame(key.type()))
                && Lists.all(
                        aggregate.calls(),
                        call -> call.function() instanceof AggregateFunction.Basic
                                && !(call.target().type() instanceof IntervalType))
                && Dependencies.isUnique(aggregate.input(), Dependencies.columnsAmong(keys));
    }

    /// The aggregate as if each row were a group.
    static Plan rowByRow(Aggregate aggregate) {
        List<Assignment> values = Lists.map(aggregate.calls(), call -> new Assignment(call.target(), ofOneRow(call)));
        return new Project(aggregate.input(), Lists.concat(aggregate.keys(), values));
    }

    private static Expr ofOneRow(AggregateCall call) {
        List<Expr> tests = new ArrayList<>(Predicates.conjuncts(call.filter()));
        if (call.function() == AggregateFunction.COUNT) {
            tests.addAll(Lists.map(call.arguments(), Predicates::isNotNull));
            return tests.isEmpty()
                    ? Exprs.bigint(1)
                    : Exprs.choose(Predicates.and(tests), Exprs.bigint(1), Exprs.bigint(0));
        }
        Expr value = Exprs.cast(call.arguments().getFirst(), call.target().type());
        if (call.function() == AggregateFunction.SUM && value.type() == Primitive.DOUBLE) {
            // A sum starts from zero, and so is never -0.0.
            value = Exprs.arithmetic(ArithmeticOp.ADD, value, new Literal(0.0, Primitive.DOUBLE));
        }
        return tests.isEmpty() ? value : Exprs.onlyIf(call.filter(), value);
    }
}
