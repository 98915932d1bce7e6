package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;

/// UNPIVOT: a row for each of `sets`, with its name and its columns' values beside the columns that no set has.
public record UnresolvedUnpivot(
        Plan input, boolean includesNulls, List<String> valueNames, String labelName, List<ColumnSet> sets, Span span)
        implements UnaryUnresolvedPlan {

    public record ColumnSet(List<UnresolvedColumn> columns, String label) {}

    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedUnpivot(input, includesNulls, valueNames, labelName, sets, span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "UnresolvedUnpivot " + valueNames + " for=" + labelName + " in=" + Lists.map(sets, ColumnSet::label);
    }
}
