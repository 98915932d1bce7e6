package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.ArrayEdits;
import dev.ingot.runtime.function.collection.ArrayOrders;
import dev.ingot.runtime.function.collection.Maps;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Resolves calls of functions of arrays and maps that the registry cannot bind as they are written: those with any
/// number of arguments, and those whose arguments must first meet in one type.
@SqlFunction(value = "concat(ARRAY, ...) -> ARRAY", doc = "The arrays end to end, also written `a || b`.")
@SqlFunction(value = "reverse(ARRAY) -> ARRAY", doc = "The elements from last to first.")
@SqlFunction(
        value = "arrays_zip(ARRAY, ...) -> ARRAY",
        doc = "A struct of the elements at each position. NULLs lengthen the shorter arrays.")
@SqlFunction(value = "map_concat(MAP, ...) -> MAP", doc = "The entries of all the maps. A repeated key is an error.")
record CollectionCalls(TypeCoercion coercion, UnresolvedFunction call) {
    static final Set<String> VARIADIC = Set.of("arrays_zip", "map_concat");

    private static final DataType UNTYPED_ARRAY = new NestedType.ArrayType(Primitive.VOID);

    /// Empty for a call that needs nothing of this.
    Optional<Expr> resolve(List<Expr> arguments) {
        String name = call.name();
        boolean nested = Lists.any(arguments, argument -> argument.type() instanceof NestedType);
        return Optional.ofNullable(
                switch (name) {
                    case "arrays_zip" -> zip(arguments);
                    case "map_concat" -> concatMaps(arguments);
                    case "concat" ->
                        nested
                                ? coercion.call(
                                        "flatten",
                                        List.of(NestedConstructors.array(coercion.toCommonType(name, arguments))))
                                : null;
                    case "reverse" ->
                        arguments.size() == 1 && arguments.getFirst().type() instanceof NestedType.ArrayType array
                                ? new Call(ArrayOrders.bindReverse(array), arguments)
                                : null;
                    case "size", "cardinality", "array_size" ->
                        coercion.call(name, Lists.map(arguments, this::typedIfNull));
                    case "array_union", "array_intersect", "array_except", "arrays_overlap" ->
                        coercion.call(name, together(arguments));
                    case "sequence" -> sequence(arguments);
                    case "array_contains",
                            "array_position",
                            "array_remove",
                            "array_append",
                            "array_prepend",
                            "array_insert",
                            "map_contains_key" -> withPart(arguments);
                    case "element_at", "try_element_at" ->
                        nested && arguments.getFirst().type() instanceof NestedType.MapType
                                ? withPart(arguments)
                                : null;
                    default -> null;
                });
    }

    static Expr zip(List<String> names, List<Expr> arrays) {
        return new Call(
                ArrayEdits.bindZip(new NestedType.StructType(
                        Lists.zip(names, arrays, (name, array) -> new Column(name, array.type())))),
                arrays);
    }

    private Expr zip(List<Expr> arguments) {
        List<Expr> arrays = Lists.map(arguments, this::typedIfNull);
        if (!Lists.all(arrays, array -> array.type() instanceof NestedType.ArrayType)) {
            throw mismatch(arguments);
        }
        return zip(
                IntStream.range(0, arrays.size())
                        .mapToObj(index ->
                                NestedConstructors.nameOf(call.arguments().get(index), String.valueOf(index)))
                        .toList(),
                arrays);
    }

    private Expr concatMaps(List<Expr> arguments) {
        if (arguments.isEmpty()) {
            return new Literal(
                    List.of(List.of(), List.of()), new NestedType.MapType(Primitive.STRING, Primitive.STRING));
        }
        List<Expr> maps = coercion.toCommonType(call.name(), arguments);
        if (!(maps.getFirst().type() instanceof NestedType.MapType type)) {
            throw mismatch(arguments);
        }
        return new Call(Maps.bindConcat(type), List.of(NestedConstructors.array(maps)));
    }

    private Expr sequence(List<Expr> arguments) {
        int alike = arguments.size() == 3 && arguments.getLast().type() instanceof IntervalType ? 2 : arguments.size();
        return coercion.call(
                call.name(),
                Lists.concat(
                        coercion.toCommonType(call.name(), arguments.subList(0, alike)),
                        arguments.subList(alike, arguments.size())));
    }

    /// The last argument meets the elements or the keys of the first.
    private @Nullable Expr withPart(List<Expr> arguments) {
        if (arguments.size() < 2
                || !(arguments.getFirst().type() instanceof NestedType collection)
                || collection instanceof NestedType.StructType) {
            return null;
        }
        if (arguments.getLast().type() == Primitive.VOID && call.name().contains("contains")) {
            throw mismatch(arguments);
        }
        List<DataType> children = new ArrayList<>(collection.children());
        children.set(
                0,
                CommonTypes.meet(
                        call.name(),
                        List.of(children.getFirst(), arguments.getLast().type())));
        List<Expr> converted = new ArrayList<>(arguments);
        converted.set(0, coercion.cast(arguments.getFirst(), collection.withChildren(children)));
        converted.set(arguments.size() - 1, coercion.cast(arguments.getLast(), children.getFirst()));
        return coercion.call(call.name(), converted);
    }

    private List<Expr> together(List<Expr> arguments) {
        DataType common = CommonTypes.meet(call.name(), Lists.map(arguments, Expr::type));
        return Lists.map(arguments, argument -> coercion.cast(argument, common));
    }

    private Expr typedIfNull(Expr argument) {
        return argument.type() == Primitive.VOID ? coercion.cast(argument, UNTYPED_ARRAY) : argument;
    }

    private QueryException mismatch(List<Expr> arguments) {
        return Errors.mismatch(call.name(), Lists.map(arguments, Expr::type));
    }
}
