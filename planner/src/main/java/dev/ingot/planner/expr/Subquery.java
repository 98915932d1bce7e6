package dev.ingot.planner.expr;

import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.function.UnaryOperator;

/// A query used as a value. It is correlated when `plan` reads attributes that nothing in it produces.
///
/// @param operands for [Kind#IN], the values to look for, which match the plan's output by position and type
public record Subquery(Kind kind, List<Expr> operands, Plan plan) implements AnalysisExpr {
    public enum Kind {
        SCALAR,
        EXISTS,
        IN,
        /// The right side of a [LateralJoin], which has no value.
        LATERAL
    }

    @Override
    public DataType type() {
        return kind == Kind.SCALAR ? plan.output().getFirst().type() : Primitive.BOOLEAN;
    }

    @Override
    public List<Expr> children() {
        return operands;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new Subquery(kind, children, plan);
    }

    @Override
    public String describe(List<String> children) {
        return switch (kind) {
            case SCALAR, LATERAL -> "(subquery)";
            case EXISTS -> "EXISTS (subquery)";
            case IN -> "(" + String.join(", ", children) + ") IN (subquery)";
        };
    }

    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Subquery mapPlan(UnaryOperator<Plan> rewrite) {
        Plan rewritten = rewrite.apply(plan);
        return rewritten == plan ? this : new Subquery(kind, operands, rewritten);
    }
}
