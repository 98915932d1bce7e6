package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.collection.Constructors;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Resolves the functions that make a nested value of any number of arguments.
@SqlFunction(value = "array(ANY, ...) -> ARRAY", doc = "An array of the arguments.")
@SqlFunction(value = "map(key, value, ...) -> MAP", doc = "A map of the arguments. A NULL or repeated key is an error.")
@SqlFunction(value = "struct(ANY [AS name], ...) -> STRUCT", doc = "A struct of the arguments, also written `(a, b)`.")
@SqlFunction(
        value = "named_struct(name, value, ...) -> STRUCT",
        doc = "A struct whose fields have the given constant names.")
record NestedConstructors(ExpressionResolver resolver) {
    static final Set<String> NAMES = Set.of("array", "map", "struct", "named_struct");

    Expr resolve(UnresolvedFunction call) {
        if (call.name().equals("struct")) {
            return struct(call.arguments());
        }
        List<Expr> arguments = resolver.resolveAll(call.arguments());
        if (call.name().equals("array")) {
            return array(resolver.coercion().toCommonType("array", arguments));
        }
        if (arguments.size() % 2 != 0) {
            throw new QueryException(
                    SqlState.WRONG_ARGUMENT_COUNT, "\"" + call.name() + "\" takes its arguments in pairs");
        }
        List<Expr> firsts = everyOther(arguments, 0);
        List<Expr> seconds = everyOther(arguments, 1);
        return call.name().equals("map")
                ? map(firsts, seconds)
                : struct(Lists.map(firsts, NestedConstructors::constantName), seconds);
    }

    /// An array of resolved values of one type.
    static Expr array(List<Expr> elements) {
        return new Call(Constructors.bindArray(typeOf(elements), elements.size()), elements);
    }

    /// A struct of resolved values.
    static Expr struct(List<String> names, List<Expr> values) {
        List<Column> fields = Lists.zip(names, values, (name, value) -> new Column(name, value.type()));
        return new Call(Constructors.bindStruct(new NestedType.StructType(fields)), values);
    }

    /// A struct of values as they are written.
    Expr struct(List<Expr> written) {
        return struct(fieldNames(written), resolver.resolveAll(written));
    }

    static List<String> fieldNames(List<Expr> written) {
        return IntStream.range(0, written.size())
                .mapToObj(index -> nameOf(written.get(index), "col" + (index + 1)))
                .toList();
    }

    static String nameOf(Expr written, String otherwise) {
        return switch (written) {
            case NestedSyntax.Named named -> named.name();
            case NestedSyntax.Field field -> field.name();
            case NestedSyntax.Subscript(var _, Literal(String key, var _), var _) -> key;
            case UnresolvedColumn column -> column.name();
            case Attribute column -> column.name();
            default -> otherwise;
        };
    }

    private Expr map(List<Expr> writtenKeys, List<Expr> writtenValues) {
        List<Expr> keys = resolver.coercion().toCommonType("map", writtenKeys);
        List<Expr> values = resolver.coercion().toCommonType("map", writtenValues);
        List<Expr> operands = IntStream.range(0, 2 * keys.size())
                .mapToObj(index -> (index % 2 == 0 ? keys : values).get(index / 2))
                .toList();
        return new Call(
                Constructors.bindMap(new NestedType.MapType(typeOf(keys), typeOf(values)), keys.size()), operands);
    }

    private static DataType typeOf(List<Expr> values) {
        return values.isEmpty() ? Primitive.VOID : values.getFirst().type();
    }

    private static List<Expr> everyOther(List<Expr> values, int first) {
        return IntStream.range(0, values.size() / 2)
                .mapToObj(pair -> values.get(2 * pair + first))
                .toList();
    }

    private static String constantName(Expr name) {
        if (ConstantValues.of(name) instanceof Literal(String text, var _)) {
            return text;
        }
        throw new QueryException(SqlState.TYPE_MISMATCH, "the names of named_struct must be constant strings");
    }
}
