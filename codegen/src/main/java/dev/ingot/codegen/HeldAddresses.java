package dev.ingot.codegen;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Whether rows may point into the memory of the stages that made them, which must then outlast those rows.
final class HeldAddresses {
    private HeldAddresses() {}

    /// Whether a copy of the plan's rows may hold addresses: of strings, nested values or aggregates' states.
    static boolean mayPointElsewhere(PhysicalPlan plan) {
        return Lists.any(plan.output(), column -> column.type().carrier() == Carrier.BYTES);
    }

    /// Whether any of these values of `plan` may be an aggregate's unfinished state. A copy of one still holds
    /// addresses in the memory of the stages that made it.
    static boolean mayBeStates(List<? extends Expr> values, PhysicalPlan plan) {
        return Lists.any(values, value -> value.type() == Primitive.BINARY) && makesStates(plan);
    }

    private static boolean makesStates(PhysicalPlan plan) {
        return plan.exists(node -> switch (node) {
            case HashAggregate aggregate ->
                Lists.any(aggregate.calls(), call -> call.function() instanceof AggregateFunction.Stateful);
            case StageScan scan -> makesStates(scan.origin());
            case SharedScan scan -> makesStates(scan.definition());
            default -> false;
        });
    }
}
