package dev.ingot.codegen;

import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;

/// Where the order that a sort gave has to be kept, which hash partitions do not do. The planner's `SortedRows` says
/// the same of logical plans.
final class KeptOrder {
    private KeptOrder() {}

    /// Whether the rows come in the order of a sort within the plan.
    static boolean isSorted(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalSort _ -> true;
            case PhysicalFilter _, PhysicalProject _, PhysicalLimit _ ->
                isSorted(plan.children().getFirst());
            case SharedScan scan -> isSorted(scan.definition());
            case StageScan scan -> isSorted(scan.origin());
            case PhysicalJoin below -> mustOutlast(below);
            default -> false;
        };
    }

    /// Whether the probe side comes in the order of a sort that has to outlast the join, as it does a subquery's.
    static boolean mustOutlast(PhysicalJoin join) {
        return join.isBuildReusable()
                && (join.kind() != JoinKind.INNER || join.keys().isEmpty())
                && isSorted(join.probe());
    }
}
