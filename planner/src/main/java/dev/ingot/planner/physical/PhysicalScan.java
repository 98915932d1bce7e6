package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.source.TableSource;
import java.util.List;

/// Reads a source, keeping the rows that pass `filters`.
///
/// @param columns the source's index for each attribute of `output`, which includes those that only filters read
/// @param filters their columns are indexes into `columns`
/// @param predicate what `filters` test, as an expression, for printing and re-planning
public record PhysicalScan(
        String name,
        TableSource source,
        List<Integer> columns,
        List<Attribute> output,
        List<ScanFilter> filters,
        Expr predicate,
        List<RuntimeFilter> runtimeFilters,
        double estimatedRows)
        implements PhysicalPlan {
    /// This scan with a filter that only spares work, and so is no part of `predicate`.
    public PhysicalScan filteredBy(ScanFilter filter) {
        return new PhysicalScan(
                name,
                source,
                columns,
                output,
                Lists.concat(filters, List.of(filter)),
                predicate,
                runtimeFilters,
                estimatedRows);
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of();
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return this;
    }
}
