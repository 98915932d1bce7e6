package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sorts rows by partition and order, and computes the calls as they are read back.
///
/// @param limit a filter above that lets rows be dropped before the sort
public record PhysicalWindow(
        PhysicalPlan input,
        WindowSpec spec,
        List<WindowCall> calls,
        @Nullable RankLimit limit,
        double estimatedRows) implements PhysicalPlan {
    /// Only the rows for which `function` is at most `count` are needed. Others may come out, with greater values.
    public record RankLimit(WindowCall.Rank function, int count) {}

    /// The expressions that it reads of its input.
    public List<Expr> expressions() {
        return Plans.expressions(new Window(Plans.oneRow(), spec, calls));
    }

    @Override
    public List<Attribute> output() {
        return Lists.concat(input.output(), Lists.map(calls, WindowCall::target));
    }

    @Override
    public List<PhysicalPlan> children() {
        return List.of(input);
    }

    @Override
    public PhysicalPlan withChildren(List<PhysicalPlan> children) {
        return new PhysicalWindow(children.getFirst(), spec, calls, limit, estimatedRows);
    }
}
