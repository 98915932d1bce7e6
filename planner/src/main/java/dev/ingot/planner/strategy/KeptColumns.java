package dev.ingot.planner.strategy;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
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
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/// Projects away, wherever rows are kept, the columns that nothing above reads: those that only a scan's filter or an
/// earlier join needed. Rows that merely stream need no projection, since a column costs nothing until it is read.
public final class KeptColumns {
    /// Is told what is needed of each operator.
    private final BiConsumer<PhysicalPlan, Set<Attribute>> observer;

    private KeptColumns(BiConsumer<PhysicalPlan, Set<Attribute>> observer) {
        this.observer = observer;
    }

    static PhysicalPlan prune(PhysicalPlan plan) {
        return new KeptColumns((_, _) -> {}).pruneWhole(plan);
    }

    /// The columns that the operators above `node` read, for when its rows have to be kept after all.
    @SuppressWarnings("ReferenceEquality") // a place in a plan is the very node
    public static Set<Attribute> readOf(PhysicalPlan root, PhysicalPlan node) {
        Set<Attribute> read = new HashSet<>();
        new KeptColumns((visited, needed) -> read.addAll(visited == node ? needed : Set.of())).pruneWhole(root);
        return read;
    }

    private PhysicalPlan pruneWhole(PhysicalPlan plan) {
        return prune(plan, new HashSet<>(plan.output()));
    }

    /// A plan that gives at least those of its columns that are `needed`, in the same order.
    private PhysicalPlan prune(PhysicalPlan plan, Set<Attribute> needed) {
        observer.accept(plan, needed);
        return switch (plan) {
            case PhysicalProject project -> {
                List<Assignment> kept =
                        Lists.filter(project.assignments(), assignment -> needed.contains(assignment.target()));
                yield new PhysicalProject(
                        prune(project.input(), with(Set.of(), Lists.map(kept, Assignment::value))),
                        kept,
                        project.estimatedRows());
            }
            case PhysicalFilter filter -> over(plan, prune(filter.input(), with(needed, List.of(filter.predicate()))));
            case PhysicalJoin join -> {
                Set<Attribute> read = with(needed, List.of(join.residual()));
                for (JoinKey key : join.keys()) {
                    read.addAll(key.probe().references());
                    read.addAll(key.build().references());
                }
                yield join.withChildren(List.of(
                        join.strategy().keepsProbeSide() ? narrow(join.probe(), read) : prune(join.probe(), read),
                        narrow(join.build(), read)));
            }
            case HashAggregate aggregate -> {
                List<Expr> read = new ArrayList<>(Lists.map(aggregate.keys(), Assignment::value));
                read.addAll(Lists.flatMap(aggregate.calls(), AggregateCall::operands));
                yield over(plan, prune(aggregate.input(), with(Set.of(), read)));
            }
            case PhysicalSort sort ->
                over(plan, narrow(sort.input(), with(needed, Lists.map(sort.orders(), SortOrder::key))));
            case PhysicalGenerate generate ->
                over(
                        plan,
                        prune(
                                generate.input(),
                                with(needed, List.of(generate.generator().collection()))));
            case PhysicalWindow window -> over(plan, narrow(window.input(), with(needed, window.expressions())));
            case PhysicalLimit limit -> over(plan, narrow(limit.input(), needed));
            case PhysicalExpand expand ->
                over(
                        plan,
                        prune(
                                expand.input(),
                                with(Set.of(), Lists.flatMap(expand.projections(), projection -> projection))));
            case UnionAll _, PhysicalRecursion _ -> plan.mapChildren(this::pruneWhole);
            case PhysicalScan _, PhysicalValues _, SharedScan _, StageScan _ -> plan;
        };
    }

    /// A plan that gives only the `needed` columns. A finished stage stays as it is, so that it need not be copied.
    private PhysicalPlan narrow(PhysicalPlan plan, Set<Attribute> needed) {
        PhysicalPlan pruned = prune(plan, needed);
        List<Attribute> output = pruned.output();
        return pruned instanceof StageScan || needed.containsAll(output)
                ? pruned
                : new PhysicalProject(
                        pruned,
                        Lists.map(Lists.filter(output, needed::contains), Assignment::identity),
                        pruned.estimatedRows());
    }

    private static PhysicalPlan over(PhysicalPlan operator, PhysicalPlan input) {
        return operator.withChildren(List.of(input));
    }

    private static Set<Attribute> with(Set<Attribute> needed, List<Expr> read) {
        Set<Attribute> both = new HashSet<>(needed);
        read.forEach(expr -> both.addAll(expr.references()));
        return both;
    }
}
