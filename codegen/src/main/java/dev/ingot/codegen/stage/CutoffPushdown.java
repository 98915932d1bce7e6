package dev.ingot.codegen.stage;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.Cutoff;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A sort's input, with the [Cutoff] of a top-N given to the scans that its first key comes from.
///
/// A scan may drop a row if all that comes of it has the same key, and nothing comes of its absence.
///
/// @param cutoff null if the sort can have none
public record CutoffPushdown(PhysicalPlan input, @Nullable Cutoff cutoff) {
    public static CutoffPushdown of(PhysicalSort sort) {
        SortOrder first = sort.orders().getFirst();
        if (sort.limit() == Long.MAX_VALUE || !(first.key() instanceof Attribute key) || !hasKernels(key.type())) {
            return new CutoffPushdown(sort.input(), null);
        }
        Cutoff cutoff =
                new Cutoff(first.ascending(), first.nullsFirst(), sort.orders().size() > 1);
        return new CutoffPushdown(push(sort.input(), key, cutoff), cutoff);
    }

    private static boolean hasKernels(DataType type) {
        return type != Primitive.VOID && !(type instanceof NestedType) && type.carrier() != Carrier.WIDE;
    }

    /// What a random expression gives a row depends on the rows before it, so nothing is dropped below one.
    private static PhysicalPlan push(PhysicalPlan plan, Attribute key, Cutoff cutoff) {
        int column = plan.output().indexOf(key);
        if (column < 0) {
            return plan;
        }
        return switch (plan) {
            case PhysicalScan scan -> scan.filteredBy(new ScanFilter.WithinCutoff(column, cutoff));
            case PhysicalFilter filter
            when filter.predicate().isDeterministic() -> plan.mapChildren(input -> push(input, key, cutoff));
            case PhysicalProject(var _, List<Assignment> assignments, var _)
            when assignments.get(column).value() instanceof Attribute source
                    && Lists.all(assignments, assignment -> assignment.value().isDeterministic()) ->
                plan.mapChildren(input -> push(input, source, cutoff));
            // A probe side that is kept has been read in full before the top-N sees a row.
            case PhysicalJoin join
            when join.isBuildReusable()
                    && !join.strategy().keepsProbeSide()
                    && join.residual().isDeterministic() ->
                join.withChildren(List.of(push(join.probe(), key, cutoff), join.build()));
            case UnionAll _ ->
                plan.mapChildren(input -> push(input, input.output().get(column), cutoff));
            default -> plan;
        };
    }
}
