package dev.ingot.planner.plan;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// GROUPING SETS, ROLLUP or CUBE: one aggregation for each set, with NULL for the keys outside it.
///
/// @param keys their targets are attributes of this operator's own, since they can be NULL where the input is not
/// @param sets indexes into `keys`; a set that is listed twice gives its rows twice
/// @param groupingId a BIGINT with a bit for each key, the first key highest, which is set when the key is left out
public record GroupingSets(
        Plan input, List<Assignment> keys, List<List<Integer>> sets, Attribute groupingId, List<AggregateCall> calls)
        implements AnalysisPlan {
    @Override
    public List<Attribute> output() {
        return Lists.concat(
                Lists.concat(Assignment.targets(keys), List.of(groupingId)), Lists.map(calls, AggregateCall::target));
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new GroupingSets(children.getFirst(), keys, sets, groupingId, calls);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new GroupingSets(
                input,
                Lists.map(keys, key -> key.map(rewrite)),
                sets,
                groupingId,
                Lists.map(calls, call -> call.map(rewrite)));
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "GroupingSets keys=" + Lists.map(keys, key -> printer.apply(key.value())) + " sets=" + sets;
    }
}
