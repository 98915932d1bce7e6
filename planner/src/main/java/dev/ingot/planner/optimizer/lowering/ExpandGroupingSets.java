package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/// Computes all grouping sets in one aggregate, over an [Expand] that gives each row once for each set.
///
/// Unless a call is DISTINCT, the rows are first grouped by all keys, so that the sets are derived from that finest
/// grouping and only its groups are copied. An empty set gives its row even when there is no input.
public final class ExpandGroupingSets implements Rule<GroupingSets> {
    @Override
    public boolean mandatory() {
        return true;
    }

    @Override
    public Optional<Plan> rewrite(GroupingSets plan, PlannerContext context) {
        AttributeIds ids = context.ids();
        InputColumns columns = new InputColumns(ids);
        List<Expr> keyColumns = Lists.map(plan.keys(), key -> columns.add(key.value()));
        Plan input;
        List<AggregateCall> calls;
        List<Assignment> results = new ArrayList<>();
        if (Lists.any(plan.calls(), AggregateCall::distinct)) {
            calls = Lists.map(plan.calls(), columns::add);
            input = new Project(plan.input(), columns.assignments());
        } else {
            List<SplitCall> splits = Lists.map(plan.calls(), call -> SplitCall.of(call, ids));
            calls = Lists.map(splits, SplitCall::merge);
            input = new Aggregate(plan.input(), columns.assignments(), Lists.flatMap(splits, SplitCall::partials));
            splits.forEach(split -> results.add(split.result()));
        }

        List<List<Integer>> sets = plan.sets();
        Expansion expansion = new Expansion(input, sets.size(), ids);
        List<Assignment> keys = new ArrayList<>();
        for (int key : Lists.indexes(keyColumns.size())) {
            keys.add(new Assignment(
                    plan.keys().get(key).target(),
                    expansion.inCopies(keyColumns.get(key), set -> sets.get(set).contains(key))));
        }
        // The id tells a NULL key from one that is left out, and the occurrence tells apart sets that are listed twice.
        Attribute id = expansion.column(plan.groupingId().name(), set -> groupingId(plan, sets.get(set)));
        Expr occurrence = Lists.any(Lists.indexes(sets.size()), set -> occurrence(plan, set) > 0)
                ? expansion.column("occurrence", set -> Exprs.bigint(occurrence(plan, set)))
                : Exprs.bigint(0);
        keys.add(new Assignment(plan.groupingId(), id));
        keys.add(new Assignment(ids.fresh("occurrence", Primitive.BIGINT), occurrence));
        List<AggregateCall> expandedCalls = Lists.map(
                calls,
                call -> call.map(root ->
                        root.transformUp(node -> node instanceof Attribute ? expansion.inEveryCopy(node) : node)));
        Aggregate grouped = new Aggregate(expansion.build(), keys, expandedCalls);
        return Optional.of(Plans.restore(withTotals(grouped, plan, ids), plan.output(), results));
    }

    /// Adds the rows of the empty sets where the input, having no rows, did not give them.
    private static Plan withTotals(Aggregate grouped, GroupingSets plan, AttributeIds ids) {
        int emptySets = Collections.frequency(plan.sets(), List.of());
        if (emptySets == 0) {
            return grouped;
        }
        Plan renamed = Aggregation.withFreshOutput(grouped, ids);
        int keyCount = plan.keys().size();
        List<Attribute> tags = renamed.output().subList(keyCount, keyCount + 2);
        Literal totalId = groupingId(plan, List.of());
        Values totals = new Values(
                ids.copies(tags), Lists.map(Lists.indexes(emptySets), n -> List.of(totalId, Exprs.bigint(n))));
        Plan joined = new Join(
                renamed,
                totals,
                JoinType.FULL_OUTER,
                Predicates.and(Lists.zip(tags, totals.output(), Predicates::equal)));

        List<Expr> values = new ArrayList<>(renamed.output());
        values.set(keyCount, new Coalesce(List.of(tags.getFirst(), totalId)));
        return new Project(joined, Assignment.zip(grouped.output(), Aggregation.withZeroCounts(grouped, values)));
    }

    private static Literal groupingId(GroupingSets plan, List<Integer> set) {
        long id = 0;
        for (int key = 0; key < plan.keys().size(); key++) {
            id = id << 1 | (set.contains(key) ? 0 : 1);
        }
        return Exprs.bigint(id);
    }

    /// How many earlier sets have the same keys.
    private static int occurrence(GroupingSets plan, int set) {
        List<Integer> keys = plan.sets().get(set);
        return Lists.filter(plan.sets().subList(0, set), other -> other.containsAll(keys) && keys.containsAll(other))
                .size();
    }
}
