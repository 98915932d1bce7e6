package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Tree;
import java.util.List;

/// A physical operator and its inputs.
public sealed interface PhysicalPlan extends Tree<PhysicalPlan>
        permits PhysicalScan,
                PhysicalValues,
                PhysicalFilter,
                PhysicalProject,
                PhysicalJoin,
                HashAggregate,
                PhysicalWindow,
                PhysicalExpand,
                PhysicalGenerate,
                UnionAll,
                PhysicalSort,
                PhysicalLimit,
                PhysicalRecursion,
                SharedScan,
                StageScan {
    List<Attribute> output();

    /// How many rows the planner expects of it, after any runtime filters.
    double estimatedRows();
}
