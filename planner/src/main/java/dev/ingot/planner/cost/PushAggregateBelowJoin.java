package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Aggregates one input of a join, or of a join further down, before it is joined, where that is cheaper.
/// [AggregateSplit] says why that is sound.
///
/// The early aggregate is partial, unless a complete one makes each final group a single row: then the final
/// aggregate goes altogether.
final class PushAggregateBelowJoin implements Rule<Aggregate> {
    /// About the most that each row costs on its way through joins and into a group.
    private static final double SAVING_PER_ROW = 20;

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        CostModel model = CostModel.of(context);
        if (!aggregate.input().exists(Join.class::isInstance)) {
            return Optional.empty();
        }
        Outline input = model.outline(aggregate.input());
        return input.rows() * SAVING_PER_ROW < Costs.STAGE + input.cost() * CostModel.WORTHWHILE_GAIN
                ? Optional.empty()
                : model.improve(aggregate, alternatives(aggregate, context));
    }

    private static List<Plan> alternatives(Aggregate aggregate, PlannerContext context) {
        List<Plan> found = new ArrayList<>();
        AggregateSite.over(Join.class, aggregate).ifPresent(site -> {
            Join join = (Join) site.below();
            boolean padsLeft = join.type() == JoinType.RIGHT_OUTER || join.type() == JoinType.FULL_OUTER;
            boolean padsRight = join.type() == JoinType.LEFT_OUTER || join.type() == JoinType.FULL_OUTER;
            split(site, join.left(), padsLeft, context)
                    .ifPresent(split ->
                            add(split, left -> join.withChildren(List.of(left, join.right())), context, found));
            // A scalar subquery has to see that there are two matches.
            if (join.type().outputsRight() && join.type() != JoinType.SINGLE) {
                split(site, join.right(), padsRight, context)
                        .ifPresent(split ->
                                add(split, right -> join.withChildren(List.of(join.left(), right)), context, found));
            }
        });
        return found;
    }

    private static Optional<AggregateSplit> split(
            AggregateSite site, Plan side, boolean padded, PlannerContext context) {
        AggregateSplit.Passage passage = padded ? AggregateSplit.Passage.PADDED : AggregateSplit.Passage.SELECTIVE;
        return AggregateSplit.of(site, side, passage, Plans.expressions(site.below()), context.ids());
    }

    private static void add(
            AggregateSplit split, UnaryOperator<Plan> rejoin, PlannerContext context, List<Plan> found) {
        for (Plan early : placements(split.lower(true), context)) {
            found.add(split.merge(rejoin.apply(early)));
        }
        Aggregate upper = split.upper(rejoin.apply(split.lower(false)));
        if (!upper.partial() && RemoveRedundantAggregate.hasSingleRowGroups(upper)) {
            for (Plan early : placements(split.lower(false), context)) {
                found.add(split.finish(RemoveRedundantAggregate.rowByRow(split.upper(rejoin.apply(early)))));
            }
        }
    }

    /// The aggregate further down, and where it is if it at least halves its input there.
    private static List<Plan> placements(Aggregate aggregate, PlannerContext context) {
        List<Plan> placements = alternatives(aggregate, context);
        if (CostModel.of(context).halves(aggregate)) {
            placements.add(aggregate);
        }
        return placements;
    }
}
