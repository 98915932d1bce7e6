package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;

/// Where the order that a sort gave has to be kept. Spilling asks the same of physical plans, in `KeptOrder`.
final class SortedRows {
    private SortedRows() {}

    /// Whether the rows of `plan` come in the order of a sort within it.
    static boolean comeFrom(Plan plan) {
        return switch (plan) {
            case Sort _ -> true;
            case Filter _, Project _, Limit _ -> comeFrom(plan.children().getFirst());
            case Shared shared -> comeFrom(shared.definition());
            case Join join -> comeFrom(join.left()) && outlast(JoinShape.of(join));
            default -> false;
        };
    }

    /// Subqueries become joins of these shapes, which must not disturb the rows that they are asked about.
    static boolean outlast(JoinShape join) {
        return !join.keepsUnmatchedRight()
                && (join.type() != JoinType.INNER || join.keys().isEmpty());
    }
}
