package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Generator;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.json.JsonQueries;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A resolved call of a function that gives rows.
///
/// @param columns what it gives, in terms of the generator's output
@SqlFunction(
        value = "explode explode_outer(ARRAY or MAP) -> rows",
        doc =
                "A row of `col` for each element, or of `key` and `value` for each entry. The outer forms give a row of NULLs for none.")
@SqlFunction(
        value = "posexplode posexplode_outer(ARRAY or MAP) -> rows",
        doc = "As `explode`, after a column `pos` that counts from 0.")
@SqlFunction(value = "inline inline_outer(ARRAY) -> rows", doc = "A row of the fields of each struct.")
@SqlFunction(value = "stack(rows, ANY, ...) -> rows", doc = "The values, divided into a constant number of rows.")
@SqlFunction(
        value = "json_tuple(STRING, key, ...) -> rows",
        doc = "One row of the values that a JSON object has for the keys, as strings.")
record GeneratorCall(Generator generator, List<UnresolvedSelect.Item> columns) {

    private static final int MOST_STACKED_ROWS = 1 << 16;

    /// @param aliases names for all of its columns, or for none
    static GeneratorCall resolve(
            UnresolvedFunction call, boolean outer, List<String> aliases, ExpressionResolver resolver) {
        try {
            if (!UnresolvedLateralView.GENERATORS.contains(call.name())) {
                throw FunctionCatalog.names().contains(call.name())
                        ? new QueryException(
                                AnalysisErrors.INVALID_EXPRESSION, "\"" + call.name() + "\" gives a value, not rows")
                        : SparkFunctions.missing(call.name(), List.of());
            }
            if (call.distinct() || call.filter() != null) {
                throw new QueryException(
                        AnalysisErrors.INVALID_USE, "\"" + call.name() + "\" takes no DISTINCT or FILTER");
            }
            List<Expr> arguments = resolver.resolveAll(new FunctionResolver(resolver, resolver.coercion())
                    .withStarsExpanded(call)
                    .arguments());
            boolean variadic = call.name().equals("stack") || call.name().equals("json_tuple");
            AnalysisErrors.checkArgumentCount(
                    call.name(), arguments.size(), variadic ? 2 : 1, variadic ? Integer.MAX_VALUE : 1);
            Expr collection = switch (call.name()) {
                case "stack" -> stacked(arguments, resolver.coercion());
                case "json_tuple" -> NestedConstructors.array(List.of(jsonTuple(arguments)));
                default -> arguments.getFirst();
            };
            return over(call.name(), collection, outer || call.name().endsWith("_outer"), resolver.environment())
                    .named(aliases);
        } catch (QueryException e) {
            throw e.at(call.span());
        }
    }

    static QueryException misplaced(String name) {
        return new QueryException(
                AnalysisErrors.INVALID_EXPRESSION,
                "\"" + name + "\" gives rows, so it must be a whole item of a select list, or stand in FROM");
    }

    /// The rows of `input` with these columns after their own.
    Resolved after(Resolved input, @Nullable String table) {
        List<Assignment> added = Lists.map(
                columns,
                column -> new Assignment(
                        input.environment()
                                .fresh(
                                        Objects.requireNonNull(column.alias()),
                                        column.value().type()),
                        column.value()));
        Plan plan = new Project(
                new Generate(input.plan(), generator),
                Lists.concat(Lists.map(input.output(), Assignment::identity), added));
        return input.withPlan(plan)
                .withFields(Lists.concat(
                        input.scope().fields(),
                        Lists.map(
                                added,
                                column -> new Scope.Field(table, column.target().name(), column.target(), false))));
    }

    private static GeneratorCall over(String name, Expr collection, boolean outer, Environment environment) {
        boolean inlines = !name.contains("explode");
        List<Attribute> parts = switch (collection.type()) {
            case NestedType.ArrayType(DataType element)
            when !inlines || element instanceof NestedType.StructType -> List.of(environment.fresh("col", element));
            case NestedType.MapType(DataType key, DataType value)
            when !inlines -> List.of(environment.fresh("key", key), environment.fresh("value", value));
            default -> throw Errors.mismatch(name, List.of(collection.type()));
        };
        Generator generator = new Generator(collection, outer, environment.fresh("pos", Primitive.INT), parts);
        if (inlines) {
            List<Column> fields = ((NestedType.StructType) parts.getFirst().type()).fields();
            return new GeneratorCall(
                    generator,
                    Lists.map(
                            Lists.indexes(fields.size()),
                            field -> new UnresolvedSelect.Item(
                                    NestedAccess.field(parts.getFirst(), field),
                                    fields.get(field).name())));
        }
        return new GeneratorCall(
                generator,
                Lists.map(
                        name.startsWith("pos") ? generator.output() : parts,
                        column -> new UnresolvedSelect.Item(column, column.name())));
    }

    private GeneratorCall named(List<String> aliases) {
        if (aliases.isEmpty()) {
            return this;
        }
        if (aliases.size() != columns.size()) {
            throw new QueryException(
                    AnalysisErrors.ALIAS_COUNT_MISMATCH,
                    "the function gives " + columns.size() + " columns, but " + aliases.size() + " are named");
        }
        return new GeneratorCall(
                generator,
                Lists.zip(columns, aliases, (column, alias) -> new UnresolvedSelect.Item(column.value(), alias)));
    }

    private static Expr jsonTuple(List<Expr> arguments) {
        Expr values = new Call(JsonQueries.bindTuple(Lists.map(arguments, Expr::type)), arguments);
        return values.type() instanceof NestedType ? values : NestedConstructors.struct(List.of("c0"), List.of(values));
    }

    /// The rows of `stack`, as an array of structs.
    private static Expr stacked(List<Expr> arguments, TypeCoercion coercion) {
        if (!(ConstantValues.of(arguments.getFirst()) instanceof Literal(Integer rows, DataType counted))
                || counted != Primitive.INT
                || rows < 1) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH, "the first argument of stack must be a constant INT above 0");
        }
        if (rows > MOST_STACKED_ROWS) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "stack gives at most " + MOST_STACKED_ROWS + " rows");
        }
        int width = Math.ceilDiv(arguments.size() - 1, rows);
        List<List<Expr>> columns = Lists.map(
                Lists.indexes(width),
                column -> ofOneType(
                        Lists.map(
                                Lists.indexes(rows),
                                row -> 1 + row * width + column < arguments.size()
                                        ? arguments.get(1 + row * width + column)
                                        : Literal.nullOf(Primitive.VOID)),
                        coercion));
        List<String> names = Lists.map(Lists.indexes(width), column -> "col" + column);
        return NestedConstructors.array(Lists.map(
                Lists.indexes(rows),
                row -> NestedConstructors.struct(names, Lists.map(columns, column -> column.get(row)))));
    }

    private static List<Expr> ofOneType(List<Expr> values, TypeCoercion coercion) {
        List<DataType> types = Lists.filter(Lists.map(values, Expr::type), type -> type != Primitive.VOID);
        if (Lists.any(types, type -> !NestedType.differOnlyInNames(type, types.getFirst()))) {
            throw Errors.mismatch("stack", types).withHint("cast the values of each column to one type");
        }
        return coercion.toCommonType("stack", values);
    }
}
