package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Partially aggregates rows before an expansion copies them, where that is cheaper. Only calls that read the same
/// in every copy move. [AggregateSplit] says why it is sound.
final class PushAggregateBelowExpand implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        return AggregateSite.over(Expand.class, aggregate)
                .flatMap(site -> push(site, (Expand) site.below(), context.ids()))
                .flatMap(pushed -> CostModel.of(context).improve(aggregate, List.of(pushed)));
    }

    private static Optional<Plan> push(AggregateSite original, Expand expand, AttributeIds ids) {
        List<Attribute> common = Lists.filter(
                expand.output(), column -> Set.copyOf(values(expand, column)).size() == 1);
        List<Attribute> inputColumns = expand.input().output();
        if (Lists.any(expand.output(), column -> inputColumns.contains(column) && !common.contains(column))) {
            return Optional.empty();
        }
        Substitution inlining = Substitution.of(
                common, Lists.map(common, column -> values(expand, column).getFirst()));
        AggregateSite site = original.withCalls(Lists.map(original.calls(), call -> call.map(inlining)));
        Set<Attribute> read = new HashSet<>();
        site.keys().forEach(key -> key.value().addReferencesTo(read));
        site.conjuncts().forEach(conjunct -> conjunct.addReferencesTo(read));
        site.calls().forEach(call -> call.operands().forEach(operand -> operand.addReferencesTo(read)));
        List<Attribute> expanded =
                Lists.filter(expand.output(), column -> read.contains(column) && !inputColumns.contains(column));
        List<Expr> between = Lists.flatMap(expanded, column -> values(expand, column));
        return AggregateSplit.of(site, expand.input(), AggregateSplit.Passage.WHOLE, between, ids)
                .map(split -> split.merge(over(split.lower(true), expand, expanded)));
    }

    /// The expansion's `expanded` columns, followed by those of the lower aggregate.
    private static Expand over(Aggregate lower, Expand expand, List<Attribute> expanded) {
        List<List<Expr>> projections = Lists.map(
                expand.projections(),
                projection -> Lists.concat(
                        Lists.map(
                                expanded,
                                column -> projection.get(expand.output().indexOf(column))),
                        lower.output()));
        return new Expand(lower, projections, Lists.concat(expanded, lower.output()));
    }

    private static List<Expr> values(Expand expand, Attribute column) {
        int index = expand.output().indexOf(column);
        return Lists.map(expand.projections(), projection -> projection.get(index));
    }
}
