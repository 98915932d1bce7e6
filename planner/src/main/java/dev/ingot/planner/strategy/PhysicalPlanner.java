package dev.ingot.planner.strategy;

import dev.ingot.planner.cost.CostModel;
import dev.ingot.planner.cost.JoinOutline;
import dev.ingot.planner.cost.JoinShape;
import dev.ingot.planner.cost.KeyFilter;
import dev.ingot.planner.cost.Outline;
import dev.ingot.planner.cost.ScanOutline;
import dev.ingot.planner.cost.StepOutline;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKey;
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
import dev.ingot.planner.physical.RuntimeFilter;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Spells out the cost model's outline of a logical plan as a physical plan with the same output.
public final class PhysicalPlanner {
    private final PlannerContext context;
    private final Map<Integer, PhysicalPlan> leaves;
    private final Map<Integer, PhysicalPlan> definitions = new HashMap<>();
    private final IdentityHashMap<JoinShape, Integer> joinIds = new IdentityHashMap<>();

    private PhysicalPlanner(PlannerContext context, Map<Integer, PhysicalPlan> leaves) {
        this.context = context;
        this.leaves = leaves;
    }

    /// Plans in the context in which `plan` was analyzed and optimized.
    public static PhysicalPlan plan(Plan plan, PlannerContext context) {
        return plan(plan, context, Map.of());
    }

    /// Puts `leaves` in place of the [Shared] subplans with their ids.
    public static PhysicalPlan plan(Plan plan, PlannerContext context, Map<Integer, PhysicalPlan> leaves) {
        return new PhysicalPlanner(context, leaves).planWhole(plan);
    }

    private PhysicalPlan planWhole(Plan plan) {
        return KeptColumns.prune(select(lower(CostModel.of(context).outline(plan)), plan.output()));
    }

    private PhysicalPlan lower(Outline outline) {
        return switch (outline) {
            case ScanOutline scan -> lowerScan(scan);
            case JoinOutline join -> lowerJoin(join);
            case StepOutline step -> lowerStep(step.operator(), Lists.map(step.inputs(), this::lower), step.rows());
        };
    }

    private PhysicalPlan lowerScan(ScanOutline outline) {
        List<KeyFilter> sharpestFirst = new ArrayList<>(outline.keyFilters());
        sharpestFirst.sort(Comparator.comparingDouble(KeyFilter::kept));
        Scan scan = outline.scan();
        return new PhysicalScan(
                scan.name(),
                scan.source(),
                scan.columns(),
                scan.output(),
                outline.predicate().filters(),
                Predicates.and(outline.predicate().pushed()),
                Lists.map(
                        sharpestFirst,
                        filter -> new RuntimeFilter(idOf(filter.join()), filter.keyIndex(), filter.column())),
                outline.rows());
    }

    private PhysicalPlan lowerJoin(JoinOutline join) {
        JoinShape shape = join.shape();
        int id = idOf(shape);
        JoinStrategy strategy = JoinSelection.of(context).strategy(id, join);
        boolean keyed = strategy != JoinStrategy.NESTED_LOOP;
        List<JoinKey> keys = Lists.map(
                keyed ? shape.keys() : List.of(),
                key -> new JoinKey(key.side(!join.buildsLeft()), key.side(join.buildsLeft()), key.nullSafe()));
        return new PhysicalJoin(
                id,
                lower(join.probe()),
                lower(join.build()),
                JoinSelection.kind(join, keyed),
                strategy,
                keys,
                keyed ? shape.residual() : shape.condition(),
                shape.mark(),
                join.rows());
    }

    private int idOf(JoinShape join) {
        return joinIds.computeIfAbsent(join, _ -> context.ids().nextId());
    }

    private PhysicalPlan lowerStep(Plan operator, List<PhysicalPlan> inputs, double rows) {
        return switch (operator) {
            case Values values -> lowerValues(values);
            case Shared shared -> lowerShared(shared, rows);
            case Filter filter ->
                new PhysicalFilter(RankLimits.under(filter.predicate(), inputs.getFirst()), filter.predicate(), rows);
            case Generate generate -> new PhysicalGenerate(inputs.getFirst(), generate.generator(), rows);
            case Window window -> new PhysicalWindow(inputs.getFirst(), window.spec(), window.calls(), null, rows);
            case Project project -> new PhysicalProject(inputs.getFirst(), project.assignments(), rows);
            case Aggregate(var _, var keys, var calls, boolean partial) ->
                new HashAggregate(inputs.getFirst(), keys, calls, partial, rows);
            case Expand expand -> new PhysicalExpand(inputs.getFirst(), expand.projections(), expand.output(), rows);
            case Sort sort -> new PhysicalSort(inputs.getFirst(), sort.orders(), Long.MAX_VALUE, rows);
            case Limit limit -> lowerLimit(limit, inputs.getFirst(), rows);
            case Union union -> new UnionAll(aligned(union, inputs), union.output(), rows);
            case Recursion recursion -> {
                List<PhysicalPlan> sides = aligned(recursion, inputs);
                yield new PhysicalRecursion(
                        sides.get(0), sides.get(1), recursion.table(), recursion.limits(), recursion.output(), rows);
            }
            case Scan _, Join _, AnalysisPlan _ ->
                throw new IllegalArgumentException(
                        "not a step: " + operator.getClass().getSimpleName());
        };
    }

    /// A join gives its probe side first, whichever that is, and these operators go by position.
    private static List<PhysicalPlan> aligned(Plan operator, List<PhysicalPlan> inputs) {
        return Lists.zip(inputs, operator.children(), (input, logical) -> select(input, logical.output()));
    }

    private PhysicalPlan lowerShared(Shared shared, double rows) {
        PhysicalPlan leaf = leaves.get(shared.id());
        if (leaf != null) {
            return leaf;
        }
        PhysicalPlan definition = definitions.get(shared.id());
        if (definition == null) {
            definition = planWhole(shared.definition());
            definitions.put(shared.id(), definition);
        }
        return new SharedScan(shared.id(), definition, shared.columns(), shared.output(), rows);
    }

    private static PhysicalPlan lowerLimit(Limit limit, PhysicalPlan input, double rows) {
        long end = limit.count() > Long.MAX_VALUE - limit.offset() ? Long.MAX_VALUE : limit.count() + limit.offset();
        Optional<PhysicalPlan> top = topN(input, end);
        return top.isPresent() && limit.offset() == 0
                ? top.get()
                : new PhysicalLimit(top.orElseGet(() -> needingOnly(input, end)), limit.count(), limit.offset(), rows);
    }

    /// Tells a source how many rows are needed, if each of its rows gives one of `plan`'s.
    private static PhysicalPlan needingOnly(PhysicalPlan plan, long rows) {
        return switch (plan) {
            case PhysicalScan scan
            when rows < Long.MAX_VALUE
                    && scan.predicate().equals(Literal.TRUE)
                    && scan.runtimeFilters().isEmpty() ->
                new PhysicalScan(
                        scan.name(),
                        scan.source().needingOnly(rows),
                        scan.columns(),
                        scan.output(),
                        scan.filters(),
                        scan.predicate(),
                        List.of(),
                        scan.estimatedRows());
            case PhysicalProject _, UnionAll _ -> plan.mapChildren(input -> needingOnly(input, rows));
            default -> plan;
        };
    }

    /// `plan` giving only its first rows, if those come from a sort.
    private static Optional<PhysicalPlan> topN(PhysicalPlan plan, long count) {
        double rows = Math.min(plan.estimatedRows(), (double) count);
        return switch (plan) {
            case PhysicalSort sort
            when count > 0 ->
                Optional.of(new PhysicalSort(sort.input(), sort.orders(), Math.min(sort.limit(), count), rows));
            case PhysicalProject project ->
                topN(project.input(), count).map(top -> new PhysicalProject(top, project.assignments(), rows));
            default -> Optional.empty();
        };
    }

    private PhysicalPlan lowerValues(Values values) {
        if (Lists.all(values.rows(), row -> Lists.all(row, Literal.class::isInstance))) {
            return new PhysicalValues(
                    values.output(),
                    Lists.map(values.rows(), row -> Lists.map(row, Literal.class::cast)),
                    values.rows().size());
        }
        if (values.rows().size() == 1) {
            return computedRow(values.output(), values.rows().getFirst());
        }
        List<PhysicalPlan> rows = Lists.map(
                values.rows(),
                row -> computedRow(
                        Lists.map(values.output(), column -> context.ids().fresh(column.name(), column.type())), row));
        return new UnionAll(rows, values.output(), rows.size());
    }

    private static PhysicalPlan computedRow(List<Attribute> columns, List<Expr> cells) {
        return new PhysicalProject(
                new PhysicalValues(List.of(), List.of(List.of()), 1), Assignment.zip(columns, cells), 1);
    }

    private static PhysicalPlan select(PhysicalPlan plan, List<Attribute> columns) {
        return plan.output().equals(columns)
                ? plan
                : new PhysicalProject(plan, Lists.map(columns, Assignment::identity), plan.estimatedRows());
    }
}
