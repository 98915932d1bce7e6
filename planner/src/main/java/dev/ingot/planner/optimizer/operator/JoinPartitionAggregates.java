package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.lowering.LowerAggregateStates;
import dev.ingot.planner.optimizer.lowering.RewriteDistinctAggregates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Nullability;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Reusable;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Computes aggregates of whole partitions without a sort, by grouping the rows and joining each to its group.
/// Every row has exactly one group, since NULL keys are made to match.
public final class JoinPartitionAggregates implements Rule<Window> {
    @Override
    public Optional<Plan> rewrite(Window window, PlannerContext context) {
        if (!window.aggregatesPartitions()) {
            return Optional.empty();
        }
        Plan rows = window.input();
        Plan copy;
        if (isWorthReadingTwice(rows)) {
            copy = PlanCopier.copy(rows, context.ids());
        } else {
            Reusable kept = new Reusable(rows, context.ids());
            rows = kept.original();
            copy = kept.another();
        }
        Substitution inCopy = Substitution.of(rows.output(), copy.output());
        List<Assignment> keys = new ArrayList<>();
        List<Expr> matches = new ArrayList<>();
        for (Expr key :
                Lists.filter(window.spec().partition(), key -> !key.references().isEmpty())) {
            Attribute group = context.ids().freshFor(key);
            keys.add(new Assignment(group, inCopy.apply(key)));
            matches.add(
                    Nullability.canBeNull(key, window.input())
                            ? new NullSafeEqual(key, group)
                            : Predicates.equal(key, group));
        }
        List<AggregateCall> calls =
                Lists.map(window.folds(), fold -> fold.call().map(inCopy));
        Plan groups = lowered(new Aggregate(copy, keys, calls), context);
        Plan joined = new Join(rows, groups, JoinType.INNER, Predicates.and(matches));
        return Optional.of(Plans.select(joined, window.output()));
    }

    /// The rules that lower aggregates have had their turn.
    private static Plan lowered(Aggregate groups, PlannerContext context) {
        return new LowerAggregateStates()
                .rewrite(groups, context)
                .orElse(groups)
                .transformUp(node -> node instanceof Aggregate aggregate
                        ? new RewriteDistinctAggregates()
                                .rewrite(aggregate, context)
                                .orElse(node)
                        : node);
    }

    /// Anything more is kept instead: it costs more to repeat, and may not give the very same rows again.
    private static boolean isWorthReadingTwice(Plan plan) {
        return switch (plan) {
            case Scan _, Shared _ -> true;
            case Filter _, Project _ ->
                Lists.all(Plans.expressions(plan), Expr::isDeterministic)
                        && isWorthReadingTwice(plan.children().getFirst());
            default -> false;
        };
    }
}
