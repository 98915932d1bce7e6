package dev.ingot.planner.parameter;

import dev.ingot.planner.cost.ScanPredicate;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.expression.ConstantFolding;
import dev.ingot.planner.optimizer.expression.UnwrapCastInBinaryComparison;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKey;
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
import dev.ingot.planner.rule.ExprRule;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts values in place of a plan's parameters, and works out the scan filters that depend on them.
public final class BoundPlans {
    private static final List<ExprRule<Expr>> FOLDING =
            List.of(new ConstantFolding(), new UnwrapCastInBinaryComparison());

    private final List<Literal> values;
    private final PlannerContext context;
    private final IdentityHashMap<PhysicalPlan, PhysicalPlan> definitions = new IdentityHashMap<>(0);

    public BoundPlans(List<Literal> values, PlannerContext context) {
        this.values = values;
        this.context = context;
    }

    /// An expression with the values that it is being planned with, to estimate by and to try out as a scan filter.
    public static Expr sampled(Expr expr) {
        Parameter parameter = anyParameter(expr);
        return parameter == null ? expr : parameter.arguments().binder().bind(expr);
    }

    public PhysicalPlan bind(PhysicalPlan plan) {
        return plan.transformUp(this::bindOperator);
    }

    private PhysicalPlan bindOperator(PhysicalPlan operator) {
        return switch (operator) {
            case PhysicalScan scan -> bindScan(scan);
            case PhysicalFilter(var input, Expr predicate, double rows) ->
                new PhysicalFilter(input, bind(predicate), rows);
            case PhysicalProject(var input, var assignments, double rows) ->
                new PhysicalProject(input, bindAll(assignments), rows);
            case PhysicalJoin join ->
                new PhysicalJoin(
                        join.id(),
                        join.probe(),
                        join.build(),
                        join.kind(),
                        join.strategy(),
                        Lists.map(
                                join.keys(), key -> new JoinKey(bind(key.probe()), bind(key.build()), key.nullSafe())),
                        bind(join.residual()),
                        join.mark(),
                        join.estimatedRows());
            case HashAggregate(var input, var keys, var calls, boolean partial, double rows) ->
                new HashAggregate(input, bindAll(keys), Lists.map(calls, call -> call.map(this::bind)), partial, rows);
            case PhysicalExpand(var input, var projections, var output, double rows) ->
                new PhysicalExpand(input, Lists.map(projections, row -> Lists.map(row, this::bind)), output, rows);
            case PhysicalGenerate(var input, var generator, double rows) ->
                new PhysicalGenerate(input, generator.over(bind(generator.collection())), rows);
            case PhysicalSort(var input, var orders, long limit, double rows) ->
                new PhysicalSort(input, Lists.map(orders, order -> order.map(this::bind)), limit, rows);
            case PhysicalWindow(var input, var spec, var calls, var limit, double rows) ->
                new PhysicalWindow(
                        input, spec.map(this::bind), Lists.map(calls, call -> call.map(this::bind)), limit, rows);
            case SharedScan(int id, var definition, var columns, var output, double rows) -> {
                PhysicalPlan bound = definitions.get(definition);
                if (bound == null) {
                    bound = bind(definition);
                    definitions.put(definition, bound);
                }
                yield new SharedScan(id, bound, columns, output, rows);
            }
            case PhysicalValues _, UnionAll _, PhysicalRecursion _, PhysicalLimit _, StageScan _ -> operator;
        };
    }

    /// A condition that kernels could test for the first values may need generated code for these.
    private PhysicalPlan bindScan(PhysicalScan scan) {
        if (anyParameter(scan.predicate()) == null) {
            return scan;
        }
        ScanPredicate divided = ScanPredicate.divide(bind(scan.predicate()), scan.output());
        List<Integer> plannedOrder = Lists.map(scan.filters(), ScanFilter::column);
        List<ScanFilter> filters = new ArrayList<>(divided.filters());
        filters.sort(Comparator.comparingInt(filter -> plannedOrder.indexOf(filter.column())));
        PhysicalScan bound = new PhysicalScan(
                scan.name(),
                scan.source(),
                scan.columns(),
                scan.output(),
                filters,
                Predicates.and(divided.pushed()),
                scan.runtimeFilters(),
                scan.estimatedRows());
        return divided.rest().isEmpty()
                ? bound
                : new PhysicalFilter(bound, Predicates.and(divided.rest()), scan.estimatedRows());
    }

    private List<Assignment> bindAll(List<Assignment> assignments) {
        return Lists.map(assignments, assignment -> assignment.map(this::bind));
    }

    @SuppressWarnings("ReferenceEquality") // an expression without parameters comes back as the very same object
    private Expr bind(Expr expr) {
        if (expr instanceof Parameter parameter) {
            return values.get(parameter.index());
        }
        Expr bound = expr.mapChildren(this::bind);
        if (bound != expr) {
            for (ExprRule<Expr> rule : FOLDING) {
                bound = rule.rewrite(bound, context).orElse(bound);
            }
        }
        return bound;
    }

    private static @Nullable Parameter anyParameter(Expr expr) {
        Parameter found = expr instanceof Parameter parameter ? parameter : null;
        List<Expr> children = expr.children();
        for (int i = 0; found == null && i < children.size(); i++) {
            found = anyParameter(children.get(i));
        }
        return found;
    }
}
