package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Leaves an aggregation only calls whose states merge in any order, and so can be shared, split and run in parallel.
///
/// A call that depends on the order of its rows is given their numbers, and a state is finished in a projection.
public final class LowerAggregateStates implements Rule<Plan> {
    private static final Expr ROW_ORDER = new Call(RowCounter.ROW_ORDER, List.of());

    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        Aggregation aggregation = Aggregation.of(plan);
        if (aggregation == null || Lists.all(aggregation.calls(), LowerAggregateStates::isLowered)) {
            return Optional.empty();
        }
        List<AggregateCall> calls = new ArrayList<>();
        List<Assignment> results = new ArrayList<>();
        for (AggregateCall call : aggregation.calls()) {
            if (call.function() instanceof AggregateFunction.Stateful function && function.finisher() != null) {
                Attribute state = context.ids().fresh(function.name(), Primitive.BINARY);
                calls.add(state(call, function, state));
                results.add(new Assignment(call.target(), new Call(function.finisher(), List.of(state))));
            } else {
                calls.add(isLowered(call) ? call : byRowOrder(call));
            }
        }
        return Optional.of(Plans.restore(
                new Aggregation(aggregation.input(), aggregation.keys(), calls).inPlaceOf(plan),
                plan.output(),
                results));
    }

    private static boolean isLowered(AggregateCall call) {
        return call.function() instanceof AggregateFunction.Stateful function
                ? function.finisher() == null
                : call.function() != AggregateFunction.Pick.FIRST && call.function() != AggregateFunction.Pick.LAST;
    }

    private static AggregateCall state(AggregateCall call, AggregateFunction.Stateful function, Attribute state) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        if (function.input() == AggregateFunction.Stateful.Input.SEQUENCE && !call.distinct()) {
            arguments.set(arguments.size() - 1, ROW_ORDER);
        }
        boolean counted = function.input() == AggregateFunction.Stateful.Input.COUNTED;
        return new AggregateCall(
                state,
                function.unfinished(counted ? function.input() : AggregateFunction.Stateful.Input.VALUES),
                List.copyOf(arguments),
                call.distinct() || counted || function.input() == AggregateFunction.Stateful.Input.SET,
                call.filter());
    }

    private static AggregateCall byRowOrder(AggregateCall call) {
        return new AggregateCall(
                call.target(),
                call.function() == AggregateFunction.Pick.FIRST
                        ? AggregateFunction.Pick.MIN_BY
                        : AggregateFunction.Pick.MAX_BY,
                List.of(call.arguments().getFirst(), ROW_ORDER),
                false,
                call.filter());
    }
}
