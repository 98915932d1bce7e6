package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Resolves a call: of an aggregate, of a function that stands for other expressions, or of one in the registry.
record FunctionResolver(ExpressionResolver resolver, TypeCoercion coercion) {
    private static final Map<String, DataType> CASTS = Stream.of(
                    Primitive.BOOLEAN,
                    Primitive.TINYINT,
                    Primitive.SMALLINT,
                    Primitive.INT,
                    Primitive.BIGINT,
                    Primitive.FLOAT,
                    Primitive.DOUBLE,
                    new DecimalType(10, 0),
                    Primitive.STRING,
                    Primitive.BINARY,
                    Primitive.DATE,
                    Primitive.TIMESTAMP)
            .collect(Collectors.toUnmodifiableMap(
                    type -> type instanceof DecimalType ? "decimal" : type.sql().toLowerCase(Locale.ROOT),
                    type -> type));
    private static final Set<String> OWN_NODES = Set.of("coalesce", "typeof", "greatest", "least", "concat");
    private static final Map<String, DataType> CLOCKS = Map.of(
            "current_date", Primitive.DATE,
            "curdate", Primitive.DATE,
            "current_timestamp", Primitive.TIMESTAMP,
            "now", Primitive.TIMESTAMP,
            "localtimestamp", Primitive.TIMESTAMP_NTZ);

    /// The call that a name stands for when no column has it.
    static Optional<UnresolvedFunction> withoutParentheses(UnresolvedColumn column) {
        String name = column.parts().size() == 1 ? column.name().toLowerCase(Locale.ROOT) : "";
        return switch (name) {
            case "current_date",
                    "current_timestamp",
                    "current_time",
                    "current_path",
                    "current_user",
                    "session_user",
                    "user" -> Optional.of(new UnresolvedFunction(name, List.of(), column.span()));
            case "grouping__id" -> Optional.of(new UnresolvedFunction("grouping_id", List.of(), column.span()));
            default -> Optional.empty();
        };
    }

    static Optional<DataType> castTarget(String name) {
        return Optional.ofNullable(CASTS.get(name));
    }

    Expr resolve(UnresolvedFunction written) {
        UnresolvedFunction call = withStarsExpanded(written);
        String name = call.name();
        if (WindowResolver.NAMES.contains(name)) {
            throw new QueryException(SqlState.SYNTAX_ERROR, "\"" + name + "\" needs an OVER clause");
        }
        if (AggregateResolver.resolves(name, resolver.environment())) {
            return new AggregateResolver(resolver, call).resolve();
        }
        Expr resolved = FunctionExpansions.expand(call).map(resolver::resolve).orElseGet(() -> scalar(call));
        if (FunctionExpansions.REPEAT_OPERANDS.contains(name) && !resolved.isDeterministic()) {
            throw QueryException.unsupported("a random value in \"" + name + "\"")
                    .withHint("give the value a name in a subquery");
        }
        if (call.distinct() || call.filter() != null) {
            throw new QueryException(
                    AnalysisErrors.INVALID_USE,
                    "\"" + name + "\" is not an aggregate, so it takes no DISTINCT or FILTER");
        }
        // A function never sees NULL, which is not NaN.
        return name.equals("isnan") ? new Coalesce(List.of(resolved, Literal.FALSE)) : resolved;
    }

    UnresolvedFunction withStarsExpanded(UnresolvedFunction call) {
        if (!Lists.any(call.arguments(), UnresolvedStar.class::isInstance)) {
            return call;
        }
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (!(argument instanceof UnresolvedStar star)) {
                arguments.add(argument);
            } else if (call.name().equals("count")
                    && !call.distinct()
                    && call.arguments().size() == 1) {
                throw new QueryException(AnalysisErrors.INVALID_USE, "count(table.*) could mean rows or values")
                        .withHint("use count(*), or name the columns");
            } else {
                ExpandStar.items(star, resolver.rows(), resolver.environment())
                        .forEach(item -> arguments.add(item.value()));
            }
        }
        return call.withArguments(arguments);
    }

    private Expr scalar(UnresolvedFunction call) {
        String name = call.name();
        if (NestedConstructors.NAMES.contains(name)) {
            return new NestedConstructors(resolver).resolve(call);
        }
        if (HigherOrderResolver.suits(call)) {
            return new HigherOrderResolver(resolver, call).resolve();
        }
        if (CollectionCalls.VARIADIC.contains(name)) {
            return new CollectionCalls(coercion, call)
                    .resolve(resolver.resolveAll(call.arguments()))
                    .orElseThrow();
        }
        if (name.equals("grouping") || name.equals("grouping_id")) {
            return grouping(call);
        }
        if (!OWN_NODES.contains(name) && !CASTS.containsKey(name) && !CLOCKS.containsKey(name)) {
            return registered(call);
        }
        List<Expr> arguments = resolver.resolveAll(call.arguments());
        DataType castTarget = CASTS.get(name);
        if (castTarget != null) {
            AnalysisErrors.checkArgumentCount(name, arguments.size(), 1, 1);
            return coercion.explicitCast(arguments.getFirst(), castTarget);
        }
        DataType clock = CLOCKS.get(name);
        if (clock != null) {
            AnalysisErrors.checkArgumentCount(name, arguments.size(), 0, 0);
            return DateTimeLiterals.now(clock, resolver.environment());
        }
        return switch (name) {
            case "coalesce" -> {
                AnalysisErrors.checkArgumentCount(name, arguments.size(), 1, Integer.MAX_VALUE);
                yield new Coalesce(coercion.toCommonType(name, arguments));
            }
            case "typeof" -> {
                AnalysisErrors.checkArgumentCount(name, arguments.size(), 1, 1);
                yield typeOf(arguments.getFirst());
            }
            case "greatest", "least" -> extreme(call, arguments);
            default -> new CollectionCalls(coercion, call).resolve(arguments).orElseGet(() -> concat(arguments));
        };
    }

    private Expr registered(UnresolvedFunction call) {
        if (TimeWindowing.isBound(call)) {
            return TimeWindowing.resolveBound(call, resolver);
        }
        if (resolver.environment().analysis().catalog().routine(call.name()).orElse(null)
                instanceof Routine.Scalar(var function)) {
            return JavaCalls.resolve(function, resolver.resolveAll(call.arguments()), coercion);
        }
        if (!FunctionRegistry.contains(call.name())) {
            throw SparkFunctions.missing(call.name(), List.of());
        }
        SparkFunctions.refuseMissingForm(call.name(), call.arguments().size());
        List<Expr> arguments = resolver.resolveAll(call.arguments());
        if (arguments.size() == 1) {
            SparkFunctions.refuseMissingForm(call.name(), arguments.getFirst().type());
        }
        return new CollectionCalls(coercion, call)
                .resolve(arguments)
                .orElseGet(() -> coercion.call(call.name(), arguments));
    }

    private Expr grouping(UnresolvedFunction call) {
        if (!resolver.clause().allowsAggregates()) {
            throw GroupingFunction.misplaced();
        }
        boolean wholeId = call.name().equals("grouping_id");
        if (!wholeId) {
            AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), 1, 1);
        }
        return new GroupingFunction(
                wholeId, resolver.forRows(Clause.AGGREGATE).resolveAll(call.arguments()), call.span());
    }

    /// An aggregate in the operand stays, since it decides whether the query aggregates.
    private static Expr typeOf(Expr operand) {
        Literal name = new Literal(operand.type().compactName(), Primitive.STRING);
        return AggregateExpression.isIn(operand)
                ? new Case(List.of(Literal.TRUE, new IsNull(operand)), List.of(name, name), name)
                : name;
    }

    private Expr extreme(UnresolvedFunction call, List<Expr> arguments) {
        AnalysisErrors.checkArgumentCount(call.name(), arguments.size(), 2, Integer.MAX_VALUE);
        DataType type = CommonTypes.require(call.name(), arguments);
        if (Lists.any(arguments, argument -> CommonTypes.withoutStringPromotion(argument.type(), type) == null)) {
            throw Errors.mismatch(call.name(), Lists.map(arguments, Expr::type));
        }
        return resolver.resolve(FunctionExpansions.extreme(call, type));
    }

    /// The registry's takes two operands. Halving keeps the tree shallow, and copies each byte the fewest times.
    private Expr concat(List<Expr> pieces) {
        boolean binary = !pieces.isEmpty() && Lists.all(pieces, piece -> piece.type() == Primitive.BINARY);
        DataType type = binary ? Primitive.BINARY : Primitive.STRING;
        return pieces.isEmpty()
                ? new Literal("", type)
                : concatHalves(Lists.map(pieces, piece -> coercion.implicitCast("concat", piece, type)));
    }

    private Expr concatHalves(List<Expr> pieces) {
        if (pieces.size() == 1) {
            return pieces.getFirst();
        }
        int half = (pieces.size() + 1) / 2;
        return coercion.call(
                "concat",
                List.of(concatHalves(pieces.subList(0, half)), concatHalves(pieces.subList(half, pieces.size()))));
    }
}
