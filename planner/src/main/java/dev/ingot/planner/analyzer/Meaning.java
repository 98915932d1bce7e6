package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.DecimalType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// What an expression computes, however it is spelled. Spark matches grouping keys by this, so that `b + a` reads the
/// key `a + b`, and a subquery that is written twice is one value.
record Meaning(Object operation, Object operands) {
    static Meaning of(Expr expr) {
        return switch (expr) {
            case Attribute _, Literal _ -> new Meaning(expr, List.of());
            case Arithmetic(ArithmeticOp op, var _, var _, var _)
            when op == ArithmeticOp.ADD || op == ArithmeticOp.MULTIPLY ->
                inAnyOrder(List.of(op, expr.type()), addTerms(expr, op, new ArrayList<>()));
            case Comparison comparison ->
                switch (comparison.op()) {
                    case EQUAL, NOT_EQUAL -> inAnyOrder(comparison.op(), expr.children());
                    case LESS, LESS_OR_EQUAL -> inOrder(comparison.op(), expr.children());
                    case GREATER, GREATER_OR_EQUAL ->
                        inOrder(comparison.op().flip(), expr.children().reversed());
                };
            case And _, Or _, NullSafeEqual _ -> inAnyOrder(expr.getClass(), expr.children());
            case Subquery(var kind, List<Expr> operands, Plan plan) ->
                inOrder(List.of(kind, PlanCopier.copy(plan, AttributeIds.apartFromAnyQuery())), operands);
            default -> inOrder(expr.mapChildren(child -> Literal.nullOf(child.type())), expr.children());
        };
    }

    /// The operands of a chain of one operator. Decimals are rounded at each step, so their parentheses matter.
    private static List<Expr> addTerms(Expr chain, ArithmeticOp op, List<Expr> terms) {
        for (Expr operand : chain.children()) {
            if (operand instanceof Arithmetic inner && inner.op() == op && !(inner.type() instanceof DecimalType)) {
                addTerms(operand, op, terms);
            } else {
                terms.add(operand);
            }
        }
        return terms;
    }

    private static Meaning inOrder(Object operation, List<Expr> operands) {
        return new Meaning(operation, Lists.map(operands, Meaning::of));
    }

    private static Meaning inAnyOrder(Object operation, List<Expr> operands) {
        return new Meaning(
                operation, operands.stream().collect(Collectors.groupingBy(Meaning::of, Collectors.counting())));
    }
}
