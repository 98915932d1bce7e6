package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.tree.Lists;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Outlines the plans of one query, remembering what it has worked out.
public final class CostModel {
    /// The name that turns runtime filters off.
    static final String RUNTIME_FILTERS = "InjectRuntimeFilters";

    /// The share of a plan's cost that a rewrite has to save.
    static final double WORTHWHILE_GAIN = 0.1;

    /// A side with this many times the other's rows is not worth trying as the build side.
    private static final double LOPSIDED = 8;

    private final boolean runtimeFilters;
    private final IdentityHashMap<Plan, Outline> outlines = new IdentityHashMap<>();
    private final Map<List<Expr>, Double> sampled = new HashMap<>();

    private CostModel(PlannerContext context) {
        PlannerSettings settings = context.settings();
        runtimeFilters =
                settings.isEnabled(RUNTIME_FILTERS) && settings.forcedJoinStrategy() != JoinStrategy.NESTED_LOOP;
    }

    public static CostModel of(PlannerContext context) {
        return context.memo(CostModel.class, CostModel::new);
    }

    public Outline outline(Plan plan) {
        Outline outline = outlines.get(plan);
        if (outline == null) {
            outline = switch (plan) {
                case Scan scan -> ScanOutline.of(scan, ScanPredicate.NONE, TableEstimates.of(scan), 1);
                case Filter(Scan scan, Expr predicate) -> filteredScan(scan, predicate);
                case Join join -> join(JoinShape.of(join), outline(join.left()), outline(join.right()), null);
                case Shared shared -> StepOutlines.shared(shared, outline(shared.definition()));
                default -> StepOutlines.of(plan, Lists.map(plan.children(), this::outline));
            };
            outlines.put(plan, outline);
        }
        return outline;
    }

    /// Says that a subplan has been computed already. Runtime filters from outside it may have dropped rows, which
    /// its estimate has to include, or their joins would be expected to drop as many again.
    ///
    /// @param plannedRows how many rows were expected of it, with those filters
    public void observe(Shared result, double rows, double plannedRows) {
        Estimate expected =
                StepOutlines.shared(result, outline(result.definition())).estimate();
        double unfiltered = rows * expected.rows() / Math.max(1, plannedRows);
        Estimate estimate = expected.resized(Math.clamp(unfiltered, rows, Math.max(rows, expected.rows())));
        outlines.put(result, new StepOutline(result, List.of(), estimate, rows, 0));
    }

    double cost(Plan plan) {
        return outline(plan).cost();
    }

    /// Whether an aggregate has at most half as many groups as rows.
    boolean halves(Aggregate aggregate) {
        Estimate input = outline(aggregate.input()).estimate();
        return 2 * input.groups(Lists.map(aggregate.keys(), Assignment::value)) <= input.rows();
    }

    /// The cheapest alternative to a plan, if it is so much cheaper that the estimates can be a little wrong.
    Optional<Plan> improve(Plan plan, List<Plan> alternatives) {
        return alternatives.stream()
                .min(Comparator.comparingDouble(this::cost))
                .filter(best -> cost(best) < cost(plan) * (1 - WORTHWHILE_GAIN));
    }

    /// The cheaper way round, unless a hint or the join's kind decides.
    ///
    /// @param known the estimate of the result, if another order of the same joins has given one
    JoinOutline join(JoinShape shape, Outline left, Outline right, @Nullable Estimate known) {
        JoinEstimate matches = new JoinEstimate(shape, left.estimate(), right.estimate());
        Estimate estimate = known == null ? matches.output() : known;
        boolean mayBuildLeft = shape.canBuildLeft() && !JoinOutline.keepsOrder(shape, left);
        boolean triesLeft;
        boolean triesRight;
        switch (shape.hint()) {
            case BROADCAST_LEFT, SHUFFLE_HASH_LEFT -> {
                triesLeft = mayBuildLeft;
                triesRight = !mayBuildLeft;
            }
            case BROADCAST_RIGHT, SHUFFLE_HASH_RIGHT -> {
                triesLeft = false;
                triesRight = true;
            }
            default -> {
                triesLeft = mayBuildLeft && left.rows() <= LOPSIDED * right.rows();
                triesRight = !triesLeft
                        || right.rows() <= LOPSIDED * left.rows()
                        || JoinMethod.searchesOnlyRight(shape, left);
            }
        }
        JoinOutline first = JoinOutline.of(
                new JoinMethod(shape, matches, !triesRight, triesRight ? left : right, runtimeFilters),
                left,
                right,
                estimate);
        if (!triesLeft || !triesRight) {
            return first;
        }
        JoinOutline second =
                JoinOutline.of(new JoinMethod(shape, matches, true, right, runtimeFilters), left, right, estimate);
        return second.cost() < first.cost() ? second : first;
    }

    private Outline filteredScan(Scan scan, Expr predicate) {
        ScanPredicate divided = ScanPredicate.divide(predicate, scan.output());
        Estimate table = TableEstimates.of(scan);
        double kept =
                sampled.computeIfAbsent(divided.pushed(), _ -> SampledSelectivity.of(scan, divided.filters(), table));
        Outline outline = ScanOutline.of(scan, divided, table, kept);
        return divided.rest().isEmpty()
                ? outline
                : StepOutlines.of(Plans.filter(scan, divided.rest()), List.of(outline));
    }
}
