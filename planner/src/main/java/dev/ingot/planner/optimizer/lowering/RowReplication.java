package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Gives each row as many times as one of its columns says.
///
/// Each step joins a row to at most [#FAN_OUT] numbers and divides its count among the copies, until all counts are 1.
/// The work for a row is thus proportional to its count times the logarithm of the greatest count.
public final class RowReplication {
    private static final int FAN_OUT = 16;

    private RowReplication() {}

    /// Gives `columns` of each row of `input`, `count` times.
    ///
    /// @param count a BIGINT over `input` that never exceeds `maxCount`; below 1, the row is dropped
    public static Plan replicate(Plan input, List<Attribute> columns, Expr count, long maxCount, AttributeIds ids) {
        Plan plan = input;
        Expr remaining = count;
        long largest = maxCount;
        do {
            Attribute copies = ids.fresh("copies", Primitive.BIGINT);
            Plan counted = new Project(
                    plan,
                    Lists.concat(Lists.map(columns, Assignment::identity), List.of(new Assignment(copies, remaining))));
            Attribute part = ids.fresh("part", Primitive.BIGINT);
            int parts = Math.clamp(largest, 1, FAN_OUT);
            Values numbers = new Values(List.of(part), Lists.map(Lists.indexes(parts), n -> List.of(Exprs.bigint(n))));
            plan = new Join(counted, numbers, JoinType.INNER, new Comparison(CompareOp.LESS, part, copies));
            Expr share = Exprs.arithmetic(
                    ArithmeticOp.ADD, Exprs.arithmetic(ArithmeticOp.SUBTRACT, copies, part), Exprs.bigint(FAN_OUT - 1));
            remaining = Exprs.arithmetic(ArithmeticOp.INTEGRAL_DIVIDE, share, Exprs.bigint(FAN_OUT));
            largest = Math.ceilDiv(largest, FAN_OUT);
        } while (largest > 1);
        return Plans.select(plan, columns);
    }

    /// The lesser of two values that are not NULL.
    public static Expr least(Expr first, Expr second) {
        return Exprs.choose(new Comparison(CompareOp.LESS, first, second), first, second);
    }
}
