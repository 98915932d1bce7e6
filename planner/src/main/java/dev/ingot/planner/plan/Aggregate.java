package dev.ingot.planner.plan;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// One row for each group of equal keys. Without keys it gives one row, even for no input.
///
/// @param partial whether a group may come out as several rows, because an aggregate above combines them
public record Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls, boolean partial) implements Plan {
    public Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls) {
        this(input, keys, calls, false);
    }

    @Override
    public List<Attribute> output() {
        return Lists.concat(Assignment.targets(keys), Lists.map(calls, AggregateCall::target));
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Aggregate(children.getFirst(), keys, calls, partial);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Aggregate(
                input, Lists.map(keys, key -> key.map(rewrite)), Lists.map(calls, call -> call.map(rewrite)), partial);
    }
}
