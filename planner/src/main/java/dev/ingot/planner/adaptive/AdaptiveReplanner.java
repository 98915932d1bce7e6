package dev.ingot.planner.adaptive;

import dev.ingot.planner.cost.CostModel;
import dev.ingot.planner.cost.ReorderJoins;
import dev.ingot.planner.optimizer.operator.PropagateEmptyRelation;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.RuleBatch;
import dev.ingot.planner.rule.RuleExecutor;
import dev.ingot.planner.strategy.PhysicalPlanner;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// Plans the remaining joins again when a stage's size is far from its estimate.
public final class AdaptiveReplanner implements Replanner {
    /// A stage surprises when it has this many times more or fewer rows than were expected.
    private static final double SURPRISE = 3;

    /// Among so few rows, any ratio is chance.
    private static final double FEW_ROWS = 4;

    private static final RuleExecutor PRUNING =
            new RuleExecutor(List.of(RuleBatch.fixedPoint("Empty stages", new PropagateEmptyRelation())));

    private final PlannerContext context;

    /// Takes the context in which the query was planned.
    public AdaptiveReplanner(PlannerContext context) {
        this.context = context;
    }

    @Override
    public Optional<Replanned> replan(PhysicalPlan remaining, StageScan finished) {
        double expected = finished.origin().estimatedRows();
        double ratio = ((double) finished.rows() + FEW_ROWS) / (expected + FEW_ROWS);
        boolean surprised =
                (finished.rows() == 0 || ratio > SURPRISE || ratio < 1 / SURPRISE) && readsData(finished.origin());
        if (!surprised || !context.settings().adaptive() || !remaining.exists(PhysicalJoin.class::isInstance)) {
            return Optional.empty();
        }
        PhysicalPlan replanned = planAgain(remaining);
        List<String> changes = PlanChanges.between(remaining, replanned);
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        String decision = String.format(
                Locale.ROOT,
                "stage %d gave %,d rows where %,.0f were expected: %s",
                finished.stage(),
                finished.rows(),
                expected,
                String.join(", ", changes));
        return Optional.of(new Replanned(replanned, decision));
    }

    /// The size of constants was known. And an empty stage that cannot be pruned comes back as constants from each
    /// re-planning, which would never end.
    private static boolean readsData(PhysicalPlan stage) {
        return stage.exists(operator -> operator.children().isEmpty() && !(operator instanceof PhysicalValues));
    }

    private PhysicalPlan planAgain(PhysicalPlan remaining) {
        RemainingWork work = new RemainingWork(context);
        Plan plan = PRUNING.execute(work.of(remaining), context);
        if (context.settings().isEnabled(ReorderJoins.class.getSimpleName())) {
            plan = ReorderJoins.reorder(plan, CostModel.of(context));
        }
        return PhysicalPlanner.plan(plan, context, work.leaves());
    }
}
