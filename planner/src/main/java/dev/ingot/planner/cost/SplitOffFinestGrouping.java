package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/// Spares the finest of some grouping sets a second grouping, where that is cheaper. Its rows are the expansion's
/// input, which is kept, and read once more for the other sets.
///
/// A copy can be set apart if one of the keys is a constant that no other copy has, since it then shares no group with
/// them. If its keys are also unique in the input, each of its groups is one row.
final class SplitOffFinestGrouping implements Rule<Aggregate> {
    /// Fewer groups take less time to hash than the further pipelines take to plan and generate.
    private static final double FEWEST_GROUPS = 10_000;

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        if (aggregate.partial()
                || !(aggregate.input() instanceof Expand expand)
                || expand.projections().size() < 2
                || CostModel.of(context).outline(expand.input()).rows() < FEWEST_GROUPS) {
            return Optional.empty();
        }
        return Lists.indexes(expand.projections().size()).stream()
                .filter(copy -> Lists.any(aggregate.keys(), key -> setsApart(key.value(), expand, copy))
                        && RemoveRedundantAggregate.hasSingleRowGroups(ofCopy(aggregate, expand, copy)))
                .findFirst()
                .map(finest -> split(aggregate, expand, finest, context.ids()))
                .flatMap(split -> CostModel.of(context).improve(aggregate, List.of(split)));
    }

    private static boolean setsApart(Expr key, Expand expand, int copy) {
        int column = expand.output().indexOf(key);
        if (column < 0 || !key.type().carrier().isInteger()) {
            return false;
        }
        List<Expr> values = Lists.map(expand.projections(), projection -> projection.get(column));
        return Lists.all(values, Literal.class::isInstance) && Collections.frequency(values, values.get(copy)) == 1;
    }

    private static Aggregate ofCopy(Aggregate aggregate, Expand expand, int copy) {
        Substitution inlining =
                Substitution.of(expand.output(), expand.projections().get(copy));
        return new Aggregate(
                expand.input(),
                Lists.map(aggregate.keys(), key -> key.map(inlining)),
                Lists.map(aggregate.calls(), call -> call.map(inlining)));
    }

    private static Plan split(Aggregate aggregate, Expand expand, int finest, AttributeIds ids) {
        List<Attribute> columns = expand.input().output();
        Shared kept =
                new Shared(ids.nextId(), PlanCopier.copy(expand.input(), ids), Lists.indexes(columns.size()), columns);
        List<List<Expr>> others = new ArrayList<>(expand.projections());
        others.remove(finest);
        Plan single = RemoveRedundantAggregate.rowByRow(ofCopy(aggregate, expand, finest))
                .withChildren(List.of(kept));
        Plan coarser = aggregate.withChildren(List.of(new Expand(kept, List.copyOf(others), expand.output())));
        return new Union(List.of(PlanCopier.copy(single, ids), PlanCopier.copy(coarser, ids)), aggregate.output());
    }
}
