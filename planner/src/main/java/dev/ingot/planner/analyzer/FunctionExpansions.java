package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The functions that stand for other expressions, which Catalyst calls runtime-replaceable. They are expanded before
/// they are resolved, so that an operand that is repeated gets attributes of its own in each copy of its subqueries.
@SqlFunction(
        value = "if(BOOLEAN, ANY, ANY) -> ANY",
        doc = "The second argument if the first is true, and otherwise the third.")
@SqlFunction(value = "isnull(ANY) -> BOOLEAN", doc = "Whether the value is NULL.")
@SqlFunction(value = "isnotnull(ANY) -> BOOLEAN", doc = "Whether the value is not NULL.")
@SqlFunction(
        value = "equal_null(ANY, ANY) -> BOOLEAN",
        doc = "Whether both are equal or both are NULL, as `<=>` tells.")
@SqlFunction(value = "nvl ifnull(ANY, ANY) -> ANY", doc = "The first argument, or the second if that is NULL.")
@SqlFunction(value = "nvl2(ANY, ANY, ANY) -> ANY", doc = "The second argument, or the third if the first is NULL.")
@SqlFunction(value = "zeroifnull(ANY) -> ANY", doc = "The value, or 0 for NULL.")
@SqlFunction(value = "nullifzero(ANY) -> ANY", doc = "The value, or NULL for 0.")
@SqlFunction(value = "nullif(ANY, ANY) -> ANY", doc = "The first argument, or NULL if it equals the second.")
@SqlFunction(
        value = "between(ANY, ANY, ANY) -> BOOLEAN",
        doc = "Whether the first argument is at least the second and at most the third.")
@SqlFunction(
        value = "decode(ANY, search, result, ...[, default]) -> ANY",
        doc = "The result that follows the first search value equal to the first argument, where NULL equals NULL.")
@SqlFunction(
        value = "assert_true(BOOLEAN[, STRING]) -> VOID",
        doc = "NULL if the condition is true; otherwise it fails, with an optional message.")
@SqlFunction(value = "current_catalog() -> STRING", doc = "Always 'spark_catalog'.")
@SqlFunction(value = "current_schema current_database() -> STRING", doc = "Always 'default'.")
@SqlFunction(value = "current_user session_user user() -> STRING", doc = "The name under which the JVM runs.")
record FunctionExpansions(UnresolvedFunction call) {
    /// Those that read their first operand more than once, and so would see different values of a random one.
    static final Set<String> REPEAT_FIRST_OPERAND = Set.of("between", "nullif", "nullifzero", "nanvl", "elt", "decode");

    private static final Literal NULL = Literal.nullOf(Primitive.VOID);
    private static final Literal ZERO = new Literal(0, Primitive.INT);

    static Optional<Expr> expand(UnresolvedFunction call) {
        return Optional.ofNullable(new FunctionExpansions(call).expansion());
    }

    /// The call with its first operand evaluated once, as the state of a fold over no elements that it finishes.
    Expr withFirstOperandOnce() {
        String name = "operand at " + call.span().start();
        Expr operand = new UnresolvedColumn(List.of(name), call.span());
        List<Expr> arguments = new ArrayList<>(call.arguments());
        Expr value = arguments.set(0, operand);
        return function(
                "aggregate",
                function("array"),
                value,
                new NestedSyntax.Lambda(List.of(name, ""), operand, call.span()),
                new NestedSyntax.Lambda(
                        List.of(name), new UnresolvedFunction(call.name(), arguments, call.span()), call.span()));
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
            case "decode" -> call.arguments().size() > 2 ? lookUp() : null;
            case "assert_true" -> assertion();
            case "current_catalog" -> constant(Databases.CATALOG);
            case "current_schema", "current_database" -> constant(Databases.DEFAULT);
            case "current_user", "session_user", "user" -> constant(System.getProperty("user.name"));
            default -> null;
        };
    }

    private Expr lookUp() {
        List<Expr> arguments = call.arguments();
        List<Expr> branches = new ArrayList<>();
        for (int i = 1; i + 1 < arguments.size(); i += 2) {
            branches.add(operator(Operator.NULL_SAFE_EQUAL, arguments.getFirst(), arguments.get(i)));
            branches.add(arguments.get(i + 1));
        }
        branches.add(arguments.size() % 2 == 0 ? arguments.getLast() : Literal.nullOf(Primitive.STRING));
        return new UnresolvedOperator(Operator.CASE, branches, call.span());
    }

    private Expr assertion() {
        List<Expr> arguments = call.arguments();
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 1, 2);
        Expr message = arguments.size() == 2
                ? arguments.getLast()
                : new Literal("the condition of assert_true is not true", Primitive.STRING);
        return operator(Operator.CASE, arguments.getFirst(), NULL, function("raise_error", message));
    }

    private Expr constant(String text) {
        AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), 0, 0);
        return new Literal(text, Primitive.STRING);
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
