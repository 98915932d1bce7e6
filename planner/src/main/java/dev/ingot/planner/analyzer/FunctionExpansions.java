package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The functions that stand for other expressions, which Catalyst calls runtime-replaceable. They are expanded before
/// they are resolved, so that an operand that is repeated gets attributes of its own in each copy of its subqueries.
record FunctionExpansions(UnresolvedFunction call) {
    /// Those that read an operand twice, and so would see two different values of a random one.
    static final Set<String> REPEAT_OPERANDS =
            Set.of("between", "nullif", "nullifzero", "greatest", "least", "concat_ws");

    private static final Literal NULL = Literal.nullOf(Primitive.VOID);
    private static final Literal ZERO = new Literal(0, Primitive.INT);
    private static final Literal ONE = new Literal(1, Primitive.INT);

    static Optional<Expr> expand(UnresolvedFunction call) {
        return Optional.ofNullable(new FunctionExpansions(call).expansion());
    }

    /// `greatest` or `least`: the first value that is not NULL and that no later one beats.
    static Expr extreme(UnresolvedFunction call, DataType type) {
        FunctionExpansions build = new FunctionExpansions(call);
        Operator holds = call.name().equals("greatest") ? Operator.GREATER_OR_EQUAL : Operator.LESS_OR_EQUAL;
        List<Expr> values = Lists.map(call.arguments(), value -> new UnresolvedCast(value, type, false, call.span()));
        List<Expr> branches = new ArrayList<>();
        for (int i = 0; i < values.size() - 1; i++) {
            Expr value = values.get(i);
            Expr present = build.operator(Operator.IS_NOT_NULL, value);
            List<Expr> unbeaten = Lists.map(
                    values.subList(i + 1, values.size()),
                    later -> build.function("coalesce", build.operator(holds, value, later), present));
            branches.add(new UnresolvedOperator(Operator.AND, unbeaten, call.span()));
            branches.add(value);
        }
        branches.add(values.getLast());
        return new UnresolvedOperator(Operator.CASE, branches, call.span());
    }

    private @Nullable Expr expansion() {
        return switch (call.name()) {
            case "if" -> applied(Operator.CASE, 3);
            case "isnull" -> applied(Operator.IS_NULL, 1);
            case "isnotnull" -> applied(Operator.IS_NOT_NULL, 1);
            case "equal_null" -> applied(Operator.NULL_SAFE_EQUAL, 2);
            case "mod" -> applied(Operator.REMAINDER, 2);
            case "div" -> applied(Operator.INTEGRAL_DIVIDE, 2);
            case "nvl", "ifnull" -> function("coalesce", argument(0, 2), argument(1, 2));
            case "zeroifnull" -> function("coalesce", argument(0, 1), ZERO);
            case "nullifzero" -> function("nullif", argument(0, 1), ZERO);
            case "nullif" -> operator(Operator.CASE, applied(Operator.EQUAL, 2), NULL, argument(0, 2));
            case "nvl2" ->
                operator(Operator.CASE, operator(Operator.IS_NOT_NULL, argument(0, 3)), argument(1, 3), argument(2, 3));
            case "between" ->
                operator(
                        Operator.AND,
                        operator(Operator.GREATER_OR_EQUAL, argument(0, 3), argument(1, 3)),
                        operator(Operator.LESS_OR_EQUAL, argument(0, 3), argument(2, 3)));
            case "concat_ws" -> separated();
            default -> null;
        };
    }

    /// Puts the separator before each value that is not NULL, and cuts off the first one.
    private Expr separated() {
        List<Expr> arguments = call.arguments();
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 1, Integer.MAX_VALUE);
        Expr separator = new UnresolvedCast(arguments.getFirst(), Primitive.STRING, false, call.span());
        List<Expr> pieces = Lists.map(
                arguments.subList(1, arguments.size()),
                value -> function("coalesce", function("concat", separator, value), new Literal("", Primitive.STRING)));
        return function(
                "substring",
                new UnresolvedFunction("concat", pieces, call.span()),
                operator(Operator.ADD, function("length", separator), ONE));
    }

    private Expr argument(int index, int count) {
        AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), count, count);
        return call.arguments().get(index);
    }

    private Expr applied(Operator operator, int count) {
        AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), count, count);
        return new UnresolvedOperator(operator, call.arguments(), call.span());
    }

    private Expr operator(Operator operator, Expr... operands) {
        return new UnresolvedOperator(operator, List.of(operands), call.span());
    }

    private Expr function(String name, Expr... arguments) {
        return new UnresolvedFunction(name, List.of(arguments), call.span());
    }
}
