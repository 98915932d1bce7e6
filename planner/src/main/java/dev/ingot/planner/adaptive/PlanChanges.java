package dev.ingot.planner.adaptive;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.RuntimeFilter;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// Says in words how two physical plans for the same work differ.
final class PlanChanges {
    /// A join, known by the leaves under each side, and a leaf by its columns.
    private record Sides(Set<List<Attribute>> probe, Set<List<Attribute>> build) {
        Sides swapped() {
            return new Sides(/* probe= */ build, /* build= */ probe);
        }
    }

    private final Map<Sides, JoinStrategy> joins = new HashMap<>();
    private final List<Attribute> filtered = new ArrayList<>();
    private final Set<List<Attribute>> leaves;

    private PlanChanges(PhysicalPlan plan) {
        leaves = collect(plan);
        filtered.sort(Comparator.comparingInt(Attribute::id));
    }

    /// Empty if they would run alike.
    static List<String> between(PhysicalPlan before, PhysicalPlan after) {
        PlanChanges was = new PlanChanges(before);
        PlanChanges now = new PlanChanges(after);
        if (!now.leaves.equals(was.leaves)) {
            return List.of("dropped the branches that it leaves empty");
        }
        Set<String> changes = new TreeSet<>();
        now.joins.forEach((sides, strategy) -> {
            JoinStrategy same = was.joins.get(sides);
            if (same == null) {
                boolean swapped = was.joins.containsKey(sides.swapped());
                changes.add(swapped ? "swapped a join's build side" : "changed the join order");
            } else if (same != strategy) {
                changes.add("changed a join's strategy to " + strategy.name().toLowerCase(Locale.ROOT));
            }
        });
        if (!now.filtered.equals(was.filtered)) {
            changes.add("changed the runtime filters");
        }
        return List.copyOf(changes);
    }

    private Set<List<Attribute>> collect(PhysicalPlan plan) {
        if (plan instanceof PhysicalScan scan) {
            filtered.addAll(Lists.map(scan.runtimeFilters(), RuntimeFilter::column));
        }
        List<Set<List<Attribute>>> inputs = Lists.map(plan.children(), this::collect);
        if (plan instanceof PhysicalJoin join) {
            joins.put(new Sides(inputs.get(0), inputs.get(1)), join.strategy());
        }
        Set<List<Attribute>> below = new HashSet<>();
        inputs.forEach(below::addAll);
        if (inputs.isEmpty()
                && !(plan instanceof PhysicalValues values && values.rows().isEmpty())) {
            below.add(plan.output());
        }
        return below;
    }
}
