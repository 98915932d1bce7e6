package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.ArrayOrders;
import dev.ingot.runtime.function.collection.Maps;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/// Resolves a function that takes a lambda.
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
            case "zip_with" -> zipped(first);
            case "map_filter" -> overEntries(HigherOrder.Kind.FILTER, first, this::condition);
            case "transform_keys" ->
                checkKeys(overEntries(HigherOrder.Kind.TRANSFORM_KEYS, first, UnaryOperator.identity()));
            default ->
                overEntries(
                        HigherOrder.Kind.TRANSFORM_VALUES,
                        name.equals("map_zip_with") ? aligned(first) : first,
                        UnaryOperator.identity());
        };
    }

    private Expr overElements(HigherOrder.Kind kind, Expr array, UnaryOperator<Expr> finish) {
        boolean indexed = kind != HigherOrder.Kind.EXISTS
                && call.arguments().getLast() instanceof NestedSyntax.Lambda lambda
                && lambda.parameters().size() == 2;
        List<LambdaVariable> parameters =
                lambdas().variables(indexed ? List.of(elementOf(array), Primitive.INT) : List.of(elementOf(array)));
        return new HigherOrder(kind, array, parameters, finish.apply(lambdas().body(1, parameters)), List.of());
    }

    /// Gives the lambda an element of each of the arrays that make up a map, or a struct of arrays.
    private Expr overEntries(HigherOrder.Kind kind, Expr arrays, UnaryOperator<Expr> finish) {
        List<LambdaVariable> parameters = lambdas()
                .variables(Lists.map(
                        PackedStruct.of((NestedType) arrays.type()).types(), array -> ((NestedType) array).part(0)));
        Expr body = lambdas().body(call.arguments().size() - 1, parameters);
        return new HigherOrder(kind, arrays, parameters, finish.apply(body), List.of());
    }

    private Expr zipped(Expr left) {
        Expr pairs =
                CollectionCalls.zip(List.of("left", "right"), List.of(left, operand(1, NestedType.ArrayType.class)));
        List<LambdaVariable> parameters = lambdas().variables(List.of(elementOf(pairs)));
        List<Expr> fields = Lists.map(Lists.indexes(2), field -> NestedAccess.field(parameters.getFirst(), field));
        return new HigherOrder(
                HigherOrder.Kind.TRANSFORM, pairs, parameters, lambdas().body(2, fields), List.of());
    }

    private Expr fold(Expr array) {
        Expr start = resolver.resolve(call.arguments().get(1));
        List<LambdaVariable> parameters = lambdas().variables(List.of(start.type(), elementOf(array)));
        Expr next = lambdas().body(2, parameters);
        if (next.type() != Primitive.VOID && !NestedType.differOnlyInNames(next.type(), start.type())) {
            throw new QueryException(
                            SqlState.TYPE_MISMATCH,
                            "the state of \"" + call.name() + "\" starts as "
                                    + start.type().sql() + ", but its lambda gives "
                                    + next.type().sql())
                    .withHint("cast the start to that type");
        }
        Expr result =
                call.arguments().size() == 4 ? lambdas().body(3, parameters.subList(0, 1)) : parameters.getFirst();
        return new HigherOrder(
                HigherOrder.Kind.FOLD,
                array,
                parameters,
                resolver.coercion().cast(next, start.type()),
                List.of(start, result));
    }

    private Expr sort(Expr array) {
        List<LambdaVariable> parameters = lambdas().variables(Collections.nCopies(2, elementOf(array)));
        Expr order = lambdas().body(1, parameters);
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
        DataType key = CommonTypes.meet(call.name(), List.of(leftType.key(), rightType.key()));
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

    private Lambdas lambdas() {
        return new Lambdas(resolver, call);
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

    private static Expr checkKeys(Expr map) {
        return new Call(Maps.bindCheckKeys((NestedType.MapType) map.type()), List.of(map));
    }

    private static DataType elementOf(Expr array) {
        return ((NestedType.ArrayType) array.type()).element();
    }

    private static String spelled(String lambda) {
        return lambda.replace("?", NestedSyntax.Lambda.PARAMETER);
    }
}
