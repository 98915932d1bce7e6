package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.CallOperand;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.function.Operators;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Builds and measures the expressions that rewrites need.
public final class Exprs {
    private Exprs() {}

    public static Literal bigint(long value) {
        return new Literal(value, Primitive.BIGINT);
    }

    /// A cast between types for which the time zone does not matter, if the types differ.
    public static Expr cast(Expr operand, DataType type) {
        return operand.type().equals(type)
                ? operand
                : new Cast(operand, Casts.bind(operand.type(), type, ZoneOffset.UTC));
    }

    public static Expr arithmetic(ArithmeticOp op, Expr left, Expr right) {
        ScalarFunction function = Operators.arithmetic(op, left.type(), right.type());
        List<DataType> types = function.operandTypes();
        return new Arithmetic(op, cast(left, types.get(0)), cast(right, types.get(1)), function);
    }

    /// A call of a registered function that takes the operands as they are typed.
    public static Expr call(String name, List<Expr> operands, ZoneId zone) {
        List<CallOperand> known = Lists.map(
                operands,
                operand -> operand instanceof Literal(var value, var type)
                        ? CallOperand.constant(type, value)
                        : CallOperand.variable(operand.type()));
        return new Call(FunctionRegistry.bind(name, known, zone), operands);
    }

    public static Expr choose(Expr condition, Expr whenTrue, Expr otherwise) {
        return new Case(List.of(condition), List.of(whenTrue), otherwise);
    }

    /// `value` where the condition is true, and NULL elsewhere.
    public static Expr onlyIf(Expr condition, Expr value) {
        return condition.equals(Literal.TRUE) ? value : choose(condition, value, Literal.nullOf(value.type()));
    }

    /// A count that an outer join or a sum over no rows may have turned into NULL.
    public static Expr zeroIfNull(Expr count) {
        return new Coalesce(List.of(count, bigint(0)));
    }

    public static boolean isNull(Expr expr) {
        return expr instanceof Literal literal && literal.value() == null;
    }

    /// Whether it costs nothing to repeat.
    public static boolean isLeaf(Expr expr) {
        return expr instanceof Attribute || expr instanceof Literal;
    }

    /// The number of nodes.
    public static int size(Expr expr) {
        int size = 1;
        for (Expr child : expr.children()) {
            size += size(child);
        }
        return size;
    }

    /// The expressions without those that are sure to have the value of an earlier one.
    public static List<Expr> withoutRepeats(List<Expr> exprs) {
        Set<Expr> seen = HashSet.newHashSet(exprs.size());
        return Lists.filter(exprs, expr -> seen.add(expr) || !expr.isDeterministic());
    }
}
