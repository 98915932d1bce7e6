package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.RowBounds;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/// The walk behind [ColumnPruning]. Each method returns its plan itself when there is nothing to prune.
@SuppressWarnings("ReferenceEquality")
final class ColumnPruner {
    /// Every attribute that an operator met so far reads. Ids are unique, so one set serves the whole plan.
    private final BitSet needed = new BitSet();

    /// For each shared subplan, the positions in its definition that some use needs.
    private final Map<Integer, SortedSet<Integer>> neededOfShared = new HashMap<>();

    private final Map<Integer, Plan> prunedDefinitions = new HashMap<>();
    private final Map<Integer, Plan> linkedDefinitions = new HashMap<>();

    Plan pruneQuery(Plan plan) {
        Plan pruned = pruneTo(plan, plan.output());
        if (neededOfShared.isEmpty()) {
            return pruned;
        }
        // A definition is pruned only after everything that uses it.
        Map<Integer, Plan> definitions = new LinkedHashMap<>();
        addDefinitions(pruned, definitions);
        for (int id : List.copyOf(definitions.keySet()).reversed()) {
            SortedSet<Integer> positions = neededOfShared.get(id);
            if (positions != null) {
                Plan definition = Objects.requireNonNull(definitions.get(id));
                prunedDefinitions.put(
                        id, pruneTo(definition, Lists.map(List.copyOf(positions), definition.output()::get)));
            }
        }
        return link(pruned);
    }

    /// The plan with exactly these columns.
    private Plan pruneTo(Plan plan, List<Attribute> columns) {
        columns.forEach(this::need);
        Plan pruned = Plans.select(prune(plan), columns);
        return pruned instanceof Project project
                        && plan instanceof Project original
                        && project.input() == original.input()
                        && project.assignments().equals(original.assignments())
                ? plan
                : pruned;
    }

    /// A plan that has the needed ones among the columns of `plan`, and perhaps more.
    private Plan prune(Plan plan) {
        Plan narrowed = switch (plan) {
            case Scan scan ->
                narrow(
                        scan,
                        kept -> new Scan(
                                scan.name(), scan.source(), pick(scan.columns(), kept), pick(scan.output(), kept)));
            case Values values ->
                narrow(
                        values,
                        kept -> new Values(
                                pick(values.output(), kept), Lists.map(values.rows(), row -> pick(row, kept))));
            case Expand expand ->
                narrow(
                        expand,
                        kept -> new Expand(
                                expand.input(),
                                Lists.map(expand.projections(), row -> pick(row, kept)),
                                pick(expand.output(), kept)));
            case Project project ->
                narrow(project, kept -> new Project(project.input(), pick(project.assignments(), kept)));
            case Shared shared -> narrowUse(shared);
            case Recursion _ -> plan;
            case Aggregate aggregate -> narrowCalls(aggregate);
            case Window window ->
                Lists.all(window.targets(), this::isNeeded)
                        ? window
                        : window.withCalls(Lists.filter(window.calls(), call -> isNeeded(call.target())));
            case Generate _, Union _, Join _, Filter _, Sort _, Limit _ -> plan;
            case AnalysisPlan _ -> throw new IllegalStateException("columns are pruned only after lowering");
        };
        if (narrowed instanceof Window window && window.calls().isEmpty()) {
            return prune(window.input());
        }
        if (narrowed instanceof Recursion) {
            return narrowed.mapChildren(input -> pruneTo(input, input.output()));
        }
        if (narrowed instanceof Union union) {
            return pruneUnion(union);
        }
        if (narrowed instanceof Join join && isUnused(join)) {
            return prune(join.left());
        }
        Plans.expressions(narrowed).forEach(this::need);
        Plan pruned = narrowed.mapChildren(this::prune);
        return pruned instanceof Project project && Lists.all(project.assignments(), Assignment::isIdentity)
                ? project.input()
                : pruned;
    }

    private Plan narrowUse(Shared shared) {
        Shared use = (Shared) narrow(
                shared,
                kept -> new Shared(
                        shared.id(), shared.definition(), pick(shared.columns(), kept), pick(shared.output(), kept)));
        neededOfShared.computeIfAbsent(use.id(), _ -> new TreeSet<>()).addAll(use.columns());
        return use;
    }

    private Plan narrowCalls(Aggregate aggregate) {
        List<AggregateCall> calls = Lists.filter(aggregate.calls(), call -> isNeeded(call.target()));
        if (calls.isEmpty() && aggregate.keys().isEmpty() && !aggregate.partial()) {
            return Plans.oneRow();
        }
        return calls.size() == aggregate.calls().size()
                ? aggregate
                : new Aggregate(aggregate.input(), aggregate.keys(), calls, aggregate.partial());
    }

    private Plan pruneUnion(Union union) {
        List<Integer> kept = neededPositions(union.output());
        Plan pruned = union.mapChildren(input -> pruneTo(input, pick(input.output(), kept)));
        return kept.size() == union.output().size() ? pruned : new Union(pruned.children(), pick(union.output(), kept));
    }

    /// Whether the join gives each left row once, and nothing reads what it adds.
    private boolean isUnused(Join join) {
        return switch (join.type()) {
            case MARK -> !isNeeded(join.output().getLast());
            case LEFT_OUTER ->
                !Lists.any(join.right().output(), this::isNeeded)
                        && RowBounds.matchesAtMostOnce(join.right(), join.condition());
            default -> false;
        };
    }

    private Plan narrow(Plan plan, Function<List<Integer>, Plan> keeping) {
        List<Attribute> output = plan.output();
        return Lists.all(output, this::isNeeded) ? plan : keeping.apply(neededPositions(output));
    }

    private List<Integer> neededPositions(List<Attribute> columns) {
        return Lists.filter(Lists.indexes(columns.size()), position -> isNeeded(columns.get(position)));
    }

    private boolean isNeeded(Attribute column) {
        return needed.get(column.id());
    }

    private void need(Expr expr) {
        if (expr instanceof Attribute column) {
            needed.set(column.id());
        } else {
            expr.children().forEach(this::need);
        }
    }

    private static <T> List<T> pick(List<T> list, List<Integer> positions) {
        return Lists.map(positions, list::get);
    }

    /// Adds each definition after those that it uses.
    private static void addDefinitions(Plan plan, Map<Integer, Plan> definitions) {
        plan.forEach(operator -> {
            if (operator instanceof Shared shared && !definitions.containsKey(shared.id())) {
                addDefinitions(shared.definition(), definitions);
                definitions.put(shared.id(), shared.definition());
            }
        });
    }

    /// Points each use at its pruned definition.
    private Plan link(Plan plan) {
        if (!(plan instanceof Shared shared)) {
            return plan.mapChildren(this::link);
        }
        Plan definition = Plans.rewriteOnce(
                shared, linkedDefinitions, _ -> link(Objects.requireNonNull(prunedDefinitions.get(shared.id()))));
        List<Integer> kept = List.copyOf(Objects.requireNonNull(neededOfShared.get(shared.id())));
        return definition == shared.definition()
                ? shared
                : new Shared(shared.id(), definition, Lists.map(shared.columns(), kept::indexOf), shared.output());
    }
}
