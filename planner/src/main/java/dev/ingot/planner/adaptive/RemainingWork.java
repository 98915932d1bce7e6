package dev.ingot.planner.adaptive;

import dev.ingot.planner.cost.CostModel;
import dev.ingot.planner.cost.JoinShape;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.operator.PropagateEmptyRelation;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalExpand;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalGenerate;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.strategy.JoinSelection;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What is left of a running plan, as a logical plan with the same rows. Finished stages and shared subplans become
/// [Shared] leaves, which nothing looks into or moves work into, so none runs twice.
///
/// Runtime filters are forgotten. Their joins all remain, and drop whatever a filter dropped or would have.
final class RemainingWork {
    private final PlannerContext context;
    private final Map<Integer, PhysicalPlan> leaves = new HashMap<>();
    private final Map<Integer, Plan> definitions = new HashMap<>();

    RemainingWork(PlannerContext context) {
        this.context = context;
    }

    /// With its columns in the order of the physical plan's.
    Plan of(PhysicalPlan plan) {
        return Plans.select(convert(plan), plan.output());
    }

    /// What each leaf stands for, by its id.
    Map<Integer, PhysicalPlan> leaves() {
        return leaves;
    }

    private Plan convert(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalScan scan ->
                Plans.filter(
                        new Scan(scan.name(), scan.source(), scan.columns(), scan.output()),
                        Predicates.conjuncts(scan.predicate()));
            case PhysicalValues values -> new Values(values.output(), Lists.map(values.rows(), List::<Expr>copyOf));
            case PhysicalFilter filter -> new Filter(convert(filter.input()), filter.predicate());
            case PhysicalProject project -> new Project(convert(project.input()), project.assignments());
            case PhysicalJoin join -> convertJoin(join);
            case HashAggregate aggregate ->
                new Aggregate(convert(aggregate.input()), aggregate.keys(), aggregate.calls(), aggregate.partial());
            case PhysicalExpand expand -> new Expand(convert(expand.input()), expand.projections(), expand.output());
            case PhysicalGenerate generate -> new Generate(convert(generate.input()), generate.generator());
            case PhysicalWindow window -> new Window(convert(window.input()), window.spec(), window.calls());
            case UnionAll union -> new Union(Lists.map(union.inputs(), this::of), union.output());
            case PhysicalSort sort -> {
                Plan sorted = new Sort(convert(sort.input()), sort.orders());
                yield sort.limit() == Long.MAX_VALUE ? sorted : new Limit(sorted, sort.limit(), 0);
            }
            case PhysicalLimit limit -> new Limit(convert(limit.input()), limit.count(), limit.offset());
            case PhysicalRecursion recursion ->
                new Recursion(
                        of(recursion.anchor()),
                        of(recursion.step()),
                        recursion.table(),
                        recursion.limits(),
                        recursion.output());
            case SharedScan shared -> leaf(shared, definition(shared), shared.columns());
            case StageScan stage -> convertStage(stage);
        };
    }

    private Plan definition(SharedScan shared) {
        Plan definition = definitions.get(shared.id());
        if (definition == null) {
            definition = of(shared.definition());
            definitions.put(shared.id(), definition);
        }
        return definition;
    }

    private Plan convertStage(StageScan stage) {
        if (stage.rows() == 0 && context.settings().isEnabled(PropagateEmptyRelation.class.getSimpleName())) {
            return new Values(stage.output(), List.of());
        }
        Plan origin = convert(stage.origin());
        Shared result = leaf(stage, origin, Lists.map(stage.output(), origin.output()::indexOf));
        CostModel.of(context)
                .observe(result, (double) stage.rows(), stage.origin().estimatedRows());
        return result;
    }

    private Shared leaf(PhysicalPlan original, Plan definition, List<Integer> columns) {
        int id = context.ids().nextId();
        leaves.put(id, original);
        return new Shared(id, definition, columns, original.output());
    }

    private Plan convertJoin(PhysicalJoin join) {
        JoinType type = switch (join.kind()) {
            case INNER -> JoinType.INNER;
            case PROBE_OUTER, BUILD_OUTER -> JoinType.LEFT_OUTER;
            case FULL_OUTER -> JoinType.FULL_OUTER;
            case PROBE_SEMI, BUILD_SEMI -> JoinType.LEFT_SEMI;
            case PROBE_ANTI, BUILD_ANTI, NULL_AWARE_ANTI -> JoinType.LEFT_ANTI;
            case MARK -> JoinType.MARK;
            case SINGLE -> JoinType.SINGLE;
        };
        List<JoinShape.Key> keys =
                Lists.map(join.keys(), key -> new JoinShape.Key(key.probe(), key.build(), key.nullSafe()));
        boolean nullAware = join.kind() == JoinKind.NULL_AWARE_ANTI;
        Expr condition = new JoinShape(type, keys, join.residual(), nullAware, null, JoinHint.NONE).condition();
        boolean buildsLeft = join.kind() == JoinKind.BUILD_OUTER || !join.kind().outputsProbe();
        return new Join(
                convert(buildsLeft ? join.build() : join.probe()),
                convert(buildsLeft ? join.probe() : join.build()),
                type,
                condition,
                join.mark(),
                JoinSelection.of(context).wasHinted(join) ? hintFor(join.strategy(), buildsLeft) : JoinHint.NONE);
    }

    private static JoinHint hintFor(JoinStrategy strategy, boolean buildsLeft) {
        return switch (strategy) {
            case BROADCAST_HASH, NESTED_LOOP -> buildsLeft ? JoinHint.BROADCAST_LEFT : JoinHint.BROADCAST_RIGHT;
            case PARTITIONED_HASH -> buildsLeft ? JoinHint.SHUFFLE_HASH_LEFT : JoinHint.SHUFFLE_HASH_RIGHT;
            case SORT_MERGE -> JoinHint.MERGE;
        };
    }
}
