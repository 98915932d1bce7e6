package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Tree;
/// A physical operator and its inputs.
import java.util.List;

public sealed interface PhysicalPlan extends Tree<PhysicalPlan>
        permits PhysicalScan,
                PhysicalValues,
                PhysicalFilter,
                PhysicalProject,
                PhysicalJoin,
                HashAggregate,
                PhysicalExpand,
                UnionAll,
                PhysicalSort,
                PhysicalLimit,
                SharedScan,
                StageScan {
    List<Attribute> output();

    /// How many rows the planner expects of it, after any runtime filters.
    double estimatedRows();
}
