package dev.ingot.codegen.scan;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.Renumbering;
import dev.ingot.runtime.filter.ScanFilter;
import java.util.List;

/// A plan with a filter of one of its columns given to the scans that the column comes from.
///
/// A scan may drop a row if all that comes of it has the same value there, and nothing comes of its absence. What a
/// random expression gives a row depends on the rows before it, so nothing is dropped below one.
///
/// @param complete whether each of the plan's rows comes from a scan that has the filter
public record ScanPushdown(PhysicalPlan plan, boolean complete) {
    /// Pushes down a filter that tests `key` as its column 0.
    public static ScanPushdown of(PhysicalPlan plan, Attribute key, ScanFilter filter) {
        int column = plan.output().indexOf(key);
        if (column < 0) {
            return new ScanPushdown(plan, false);
        }
        return switch (plan) {
            case PhysicalScan scan ->
                new ScanPushdown(
                        scan.filteredBy(Renumbering.of(List.of(filter), new int[] {column})
                                .getFirst()),
                        true);
            case PhysicalFilter(PhysicalPlan input, Expr predicate, var _)
            when predicate.isDeterministic() -> over(plan, List.of(of(input, key, filter)));
            case PhysicalProject(PhysicalPlan input, List<Assignment> assignments, var _)
            when assignments.get(column).value() instanceof Attribute source
                    && Lists.all(assignments, assignment -> assignment.value().isDeterministic()) ->
                over(plan, List.of(of(input, source, filter)));
            // A probe side that is kept has been read in full before a top-N sees a row.
            case PhysicalJoin join
            when join.isBuildReusable()
                    && !join.strategy().keepsProbeSide()
                    && join.residual().isDeterministic() ->
                over(plan, List.of(of(join.probe(), key, filter), new ScanPushdown(join.build(), true)));
            case UnionAll union ->
                over(
                        plan,
                        Lists.map(
                                union.inputs(),
                                input -> of(input, input.output().get(column), filter)));
            default -> new ScanPushdown(plan, false);
        };
    }

    private static ScanPushdown over(PhysicalPlan operator, List<ScanPushdown> inputs) {
        return new ScanPushdown(
                operator.withChildren(Lists.map(inputs, ScanPushdown::plan)),
                Lists.all(inputs, ScanPushdown::complete));
    }
}
