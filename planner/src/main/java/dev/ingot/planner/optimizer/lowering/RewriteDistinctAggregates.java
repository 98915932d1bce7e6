package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Computes DISTINCT aggregates on two levels: the lower groups by their arguments too, which removes the duplicates.
/// Other calls are computed in part on the lower level and merged on the upper.
///
/// With several argument lists, an [Expand] gives each row once for each, with NULL for the arguments of the others,
/// which aggregates ignore. A FILTER likewise turns the arguments of the rows that fail it into NULL.
public final class RewriteDistinctAggregates implements Rule<Aggregate> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        if (!Lists.any(aggregate.calls(), AggregateCall::distinct)) {
            return Optional.empty();
        }
        AttributeIds ids = context.ids();
        Map<List<Expr>, List<Assignment>> argumentLists = new LinkedHashMap<>();
        List<AggregateCall> upperCalls = new ArrayList<>();
        List<AggregateCall> plainCalls = new ArrayList<>();
        List<AggregateCall> counts = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            if (countsDuplicatesOnce(call)) {
                List<Expr> masked = Lists.map(call.arguments(), argument -> Exprs.onlyIf(call.filter(), argument));
                List<Assignment> columns = argumentLists.computeIfAbsent(
                        masked, _ -> Lists.map(masked, value -> new Assignment(ids.freshFor(value), value)));
                List<Expr> read = new ArrayList<>(Lists.map(columns, Assignment::target));
                if (call.function() instanceof AggregateFunction.Stateful state
                        && state.input() == AggregateFunction.Stateful.Input.COUNTED) {
                    Attribute copies = ids.fresh("copies", Primitive.BIGINT);
                    counts.add(new AggregateCall(copies, AggregateFunction.COUNT, List.of()));
                    read.set(read.size() - 1, copies);
                }
                upperCalls.add(new AggregateCall(call.target(), call.function(), List.copyOf(read)));
            } else {
                plainCalls.add(
                        new AggregateCall(call.target(), call.function(), call.arguments(), false, call.filter()));
            }
        }
        if (argumentLists.isEmpty()) {
            return Optional.of(new Aggregate(aggregate.input(), aggregate.keys(), plainCalls));
        }
        List<SplitCall> splits = Lists.map(plainCalls, call -> SplitCall.of(call, ids));
        List<AggregateCall> partials = Lists.flatMap(splits, SplitCall::partials);
        List<List<Assignment>> arguments = List.copyOf(argumentLists.values());
        Aggregate grouped = arguments.size() == 1
                ? new Aggregate(aggregate.input(), Lists.concat(aggregate.keys(), arguments.getFirst()), partials)
                : groupExpanded(aggregate, arguments, partials, ids);
        Plan lower = new Aggregate(grouped.input(), grouped.keys(), Lists.concat(grouped.calls(), counts));
        List<Assignment> upperKeys = Lists.map(aggregate.keys(), key -> Assignment.identity(key.target()));
        Plan upper = new Aggregate(lower, upperKeys, Lists.concat(upperCalls, Lists.map(splits, SplitCall::merge)));
        return Optional.of(Plans.restore(upper, aggregate.output(), Lists.map(splits, SplitCall::result)));
    }

    private static boolean countsDuplicatesOnce(AggregateCall call) {
        return call.distinct()
                && (call.function() == AggregateFunction.COUNT
                        || call.function() == AggregateFunction.SUM
                        || call.function() instanceof AggregateFunction.Stateful);
    }

    /// The other calls see each row once, in the copy that is made for the first argument list.
    private static Aggregate groupExpanded(
            Aggregate aggregate, List<List<Assignment>> arguments, List<AggregateCall> partials, AttributeIds ids) {
        InputColumns columns = new InputColumns(ids);
        List<Assignment> keys =
                Lists.map(aggregate.keys(), key -> new Assignment(key.target(), columns.add(key.value())));
        List<AggregateCall> calls = Lists.map(partials, columns::add);
        List<List<Expr>> values =
                Lists.map(arguments, list -> Lists.map(list, argument -> columns.add(argument.value())));

        // The aggregate will define its keys anew, even those that were the input's own columns, so it reads a copy.
        Plan input = PlanCopier.copy(aggregate.input(), ids);
        Substitution inCopy = Substitution.of(aggregate.input().output(), input.output());
        Plan evaluated = new Project(input, Lists.map(columns.assignments(), column -> column.map(inCopy)));
        Expansion expansion = new Expansion(evaluated, arguments.size(), ids);
        List<Assignment> lowerKeys = new ArrayList<>(Lists.map(keys, key -> key.map(expansion::inEveryCopy)));
        for (int list = 0; list < arguments.size(); list++) {
            int own = list;
            for (int i = 0; i < values.get(list).size(); i++) {
                Expr value = values.get(list).get(i);
                lowerKeys.add(new Assignment(
                        arguments.get(list).get(i).target(), expansion.inCopies(value, copy -> copy == own)));
            }
        }
        List<AggregateCall> lowerCalls = Lists.map(
                calls,
                call -> new AggregateCall(
                        call.target(),
                        call.function(),
                        Lists.map(call.arguments(), expansion::inEveryCopy),
                        false,
                        expansion.inCopies(call.filter(), copy -> copy == 0)));
        return new Aggregate(expansion.build(), lowerKeys, lowerCalls);
    }
}
