package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.ArrayOrders;
import dev.ingot.runtime.function.collection.Maps;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Resolves a function that takes a lambda. Those of maps, and of two arrays, loop over an array of structs.
@SqlFunction(
        value = "transform(ARRAY, (element[, index]) -> ANY) -> ARRAY",
        doc = "The lambda's value for each element.")
@SqlFunction(
        value = "filter(ARRAY, (element[, index]) -> BOOLEAN) -> ARRAY",
        doc = "The elements for which the lambda is true.")
@SqlFunction(value = "exists(ARRAY, element -> BOOLEAN) -> BOOLEAN", doc = "The OR of the lambda's values.")
@SqlFunction(value = "forall(ARRAY, element -> BOOLEAN) -> BOOLEAN", doc = "The AND of the lambda's values.")
@SqlFunction(
        value = "aggregate reduce(ARRAY, start, (state, element) -> state[, state -> ANY]) -> ANY",
        doc = "Folds the elements into one value, and finishes it by the second lambda.")
@SqlFunction(
        value = "zip_with(ARRAY, ARRAY, (left, right) -> ANY) -> ARRAY",
        doc = "The lambda's value for each pair of elements. NULLs lengthen the shorter array.")
@SqlFunction(
        value = "array_sort(ARRAY, (left, right) -> INT) -> ARRAY",
        doc = "The elements in the order of a comparator, which is negative if `left` comes first.")
@SqlFunction(
        value = "map_filter(MAP, (key, value) -> BOOLEAN) -> MAP",
        doc = "The entries for which the lambda is true.")
@SqlFunction(
        value = "transform_keys(MAP, (key, value) -> ANY) -> MAP",
        doc = "The map with the lambda's values as its keys.")
@SqlFunction(
        value = "transform_values(MAP, (key, value) -> ANY) -> MAP",
        doc = "The map with the lambda's values as its values.")
@SqlFunction(
        value = "map_zip_with(MAP, MAP, (key, left, right) -> ANY) -> MAP",
        doc = "The lambda's value for each key of either map.")
record HigherOrderResolver(ExpressionResolver resolver, UnresolvedFunction call) {
    /// The lambdas that Spark fills in, as it writes them in the name of a result column.
    static final String IDENTITY = spelled("lambdafunction(?, ?)");

    static final String NULLS_LAST = spelled("lambdafunction((IF(((? IS NULL) AND (? IS NULL)), 0, (IF((? IS NULL), 1, "
            + "(IF((? IS NULL), -1, (IF((? < ?), -1, (IF((? > ?), 1, 0)))))))))), ?, ?)");

    private static final Set<String> NAMES = Set.of(
            "transform",
            "filter",
            "exists",
            "forall",
            "aggregate",
            "reduce",
            "zip_with",
            "map_filter",
            "transform_keys",
            "transform_values",
            "map_zip_with");

    static boolean suits(UnresolvedFunction call) {
        return NAMES.contains(call.name())
                || (call.name().equals("array_sort") && call.arguments().size() == 2);
    }

    Expr resolve() {
        String name = call.name();
        boolean folds = name.equals("aggregate") || name.equals("reduce");
        int count = folds || name.endsWith("zip_with") ? 3 : 2;
        AnalysisErrors.checkArgumentCount(name, call.arguments().size(), count, folds ? 4 : count);
        Expr first = operand(
                0,
                name.contains("map_") || name.contains("transform_")
                        ? NestedType.MapType.class
                        : NestedType.ArrayType.class);
        return switch (name) {
            case "transform" -> overElements(HigherOrder.Kind.TRANSFORM, first, UnaryOperator.identity());
            case "filter" -> overElements(HigherOrder.Kind.FILTER, first, this::condition);
            case "exists" -> overElements(HigherOrder.Kind.EXISTS, first, this::condition);
            case "forall" -> new Not(overElements(HigherOrder.Kind.EXISTS, first, body -> new Not(condition(body))));
            case "aggregate", "reduce" -> fold(first);
            case "array_sort" -> sort(first);
            case "zip_with" ->
                overFields(
                        HigherOrder.Kind.TRANSFORM,
                        CollectionCalls.zip(
                                List.of("left", "right"), List.of(first, operand(1, NestedType.ArrayType.class))),
                        (body, _) -> body);
            case "map_filter" ->
                toMap(overFields(HigherOrder.Kind.FILTER, entries(first), (body, _) -> condition(body)));
            case "transform_keys" ->
                toMap(overFields(
                        HigherOrder.Kind.TRANSFORM, entries(first), (body, fields) -> entry(body, fields.getLast())));
            default ->
                toMap(overFields(
                        HigherOrder.Kind.TRANSFORM,
                        name.equals("map_zip_with") ? aligned(first) : entries(first),
                        (body, fields) -> entry(fields.getFirst(), body)));
        };
    }

    private Expr overElements(HigherOrder.Kind kind, Expr array, UnaryOperator<Expr> finish) {
        boolean indexed = kind != HigherOrder.Kind.EXISTS
                && call.arguments().getLast() instanceof NestedSyntax.Lambda lambda
                && lambda.parameters().size() == 2;
        List<LambdaVariable> parameters =
                variables(indexed ? List.of(elementOf(array), Primitive.INT) : List.of(elementOf(array)));
        return new HigherOrder(kind, array, parameters, finish.apply(body(1, parameters)), List.of());
    }

    /// Gives the lambda the fields of each struct in an array.
    private Expr overFields(HigherOrder.Kind kind, Expr structs, BiFunction<Expr, List<Expr>, Expr> finish) {
        NestedType struct = (NestedType) elementOf(structs);
        List<LambdaVariable> parameters = variables(List.of(struct));
        List<Expr> fields = IntStream.range(0, struct.children().size())
                .mapToObj(field -> NestedAccess.field(parameters.getFirst(), field))
                .toList();
        return new HigherOrder(
                kind, structs, parameters, finish.apply(body(call.arguments().size() - 1, fields), fields), List.of());
    }

    private Expr fold(Expr array) {
        Expr start = resolver.resolve(call.arguments().get(1));
        List<LambdaVariable> parameters = variables(List.of(start.type(), elementOf(array)));
        Expr next = body(2, parameters);
        if (next.type() != Primitive.VOID && !NestedType.differOnlyInNames(next.type(), start.type())) {
            throw new QueryException(
                            SqlState.TYPE_MISMATCH,
                            "the state of \"" + call.name() + "\" starts as "
                                    + start.type().sql() + ", but its lambda gives "
                                    + next.type().sql())
                    .withHint("cast the start to that type");
        }
        Expr result = call.arguments().size() == 4 ? body(3, parameters.subList(0, 1)) : parameters.getFirst();
        return new HigherOrder(
                HigherOrder.Kind.FOLD,
                array,
                parameters,
                resolver.coercion().cast(next, start.type()),
                List.of(start, result));
    }

    private Expr sort(Expr array) {
        List<LambdaVariable> parameters = variables(Collections.nCopies(2, elementOf(array)));
        Expr order = body(1, parameters);
        if (order.type() != Primitive.INT) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "a comparator must give INT, not " + order.type().sql());
        }
        Expr checked = new Coalesce(List.of(order, new Call(ArrayOrders.bindNullComparison(), List.of())));
        return new HigherOrder(HigherOrder.Kind.SORT, array, parameters, checked, List.of());
    }

    private Expr aligned(Expr left) {
        Expr right = operand(1, NestedType.MapType.class);
        NestedType.MapType leftType = (NestedType.MapType) left.type();
        NestedType.MapType rightType = (NestedType.MapType) right.type();
        DataType key = CollectionCalls.meet(call.name(), List.of(leftType.key(), rightType.key()));
        ScalarFunction align = Maps.bindAlign(
                new NestedType.MapType(key, leftType.value()), new NestedType.MapType(key, rightType.value()));
        return new Call(align, resolver.coercion().castEach(List.of(left, right), align.operandTypes()));
    }

    private Expr operand(int index, Class<? extends NestedType> kind) {
        Expr operand = resolver.resolve(call.arguments().get(index));
        if (!kind.isInstance(operand.type())) {
            throw Errors.mismatch(call.name(), List.of(operand.type()));
        }
        return operand;
    }

    /// Parameters with numbers above those of the lambdas around this call that it reads.
    private List<LambdaVariable> variables(List<DataType> types) {
        int first = highestVariable(call) + 1;
        return IntStream.range(0, types.size())
                .mapToObj(index -> new LambdaVariable(first + index, types.get(index)))
                .toList();
    }

    private static int highestVariable(Expr expr) {
        int highest = expr instanceof LambdaVariable variable ? variable.number() : -1;
        for (Expr child : expr.children()) {
            highest = Math.max(highest, highestVariable(child));
        }
        return highest;
    }

    /// Resolves an argument with these values for its parameters. One that is no lambda ignores them.
    private Expr body(int argument, List<? extends Expr> values) {
        Expr written = call.arguments().get(argument);
        if (written.exists(UnresolvedSubquery.class::isInstance)) {
            throw QueryException.unsupported("a subquery in a lambda");
        }
        if (!(written instanceof NestedSyntax.Lambda lambda)) {
            return resolver.resolve(written);
        }
        if (lambda.parameters().size() != values.size()) {
            throw new QueryException(
                            NestedAccess.INVALID_LAMBDA,
                            "\"" + call.name() + "\" gives this lambda " + values.size() + " arguments, not "
                                    + lambda.parameters().size())
                    .at(lambda.span());
        }
        Map<String, Expr> bound = new HashMap<>();
        for (String parameter : lambda.parameters()) {
            if (bound.put(key(parameter), new NestedSyntax.Named(values.get(bound.size()), parameter, lambda.span()))
                    != null) {
                throw new QueryException(
                                NestedAccess.INVALID_LAMBDA,
                                "the lambda has two parameters named \"" + parameter + "\"")
                        .at(lambda.span());
            }
        }
        Expr body = substitute(lambda.body(), bound);
        // Result columns are named after the lambda as it was resolved.
        resolver.log().record(lambda, lambda.withChildren(List.of(body)));
        Expr resolved = resolver.resolve(body);
        if (resolved.exists(node -> node instanceof AnalysisExpr && hasFreeVariable(node, Set.of()))) {
            throw QueryException.unsupported("an aggregate or window function of a lambda's parameter")
                    .at(lambda.span());
        }
        return resolved;
    }

    private static boolean hasFreeVariable(Expr expr, Set<LambdaVariable> bound) {
        if (expr instanceof HigherOrder loop) {
            Set<LambdaVariable> inner = new HashSet<>(bound);
            inner.addAll(loop.parameters());
            return hasFreeVariable(loop.array(), bound)
                    || Lists.any(loop.children(), child -> hasFreeVariable(child, inner));
        }
        return expr instanceof LambdaVariable variable
                ? !bound.contains(variable)
                : Lists.any(expr.children(), child -> hasFreeVariable(child, bound));
    }

    private Expr substitute(Expr expr, Map<String, Expr> bound) {
        if (expr instanceof UnresolvedColumn column) {
            Expr value = bound.get(key(column.parts().getFirst()));
            return value == null ? column : NestedAccess.fields(value, column, 1);
        }
        if (expr instanceof NestedSyntax.Lambda inner) {
            Map<String, Expr> visible = new HashMap<>(bound);
            inner.parameters().forEach(parameter -> visible.remove(key(parameter)));
            return inner.mapChildren(body -> substitute(body, visible));
        }
        return expr.mapChildren(child -> substitute(child, bound));
    }

    private String key(String parameter) {
        return resolver.environment().names().key(parameter);
    }

    private Expr condition(Expr body) {
        if (body.type() != Primitive.BOOLEAN && body.type() != Primitive.VOID) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "the lambda of \"" + call.name() + "\" must give BOOLEAN, not "
                            + body.type().sql());
        }
        return resolver.coercion().cast(body, Primitive.BOOLEAN);
    }

    private Expr entries(Expr map) {
        return resolver.coercion().call("map_entries", List.of(map));
    }

    private Expr toMap(Expr entries) {
        return resolver.coercion().call("map_from_entries", List.of(entries));
    }

    private static Expr entry(Expr key, Expr value) {
        return NestedConstructors.struct(List.of("key", "value"), List.of(key, value));
    }

    private static DataType elementOf(Expr array) {
        return ((NestedType.ArrayType) array.type()).element();
    }

    private static String spelled(String lambda) {
        return lambda.replace("?", NestedSyntax.Lambda.PARAMETER);
    }
}
