package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import dev.ingot.planner.unresolved.UnresolvedStar;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Resolves a call: of an aggregate, of a function that stands for other expressions, or of one in the registry.
record FunctionResolver(ExpressionResolver resolver, TypeCoercion coercion) {
    @SqlFunction(
            value =
                    "boolean tinyint smallint int bigint float double decimal string binary date timestamp(ANY) -> the type of that name",
            doc = "The value cast to the type.")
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

    @SqlFunction(value = "current_date curdate() -> DATE", doc = "The date on which the statement began.")
    @SqlFunction(value = "current_timestamp now() -> TIMESTAMP", doc = "The instant at which the statement began.")
    @SqlFunction(value = "localtimestamp() -> TIMESTAMP_NTZ", doc = "The local time at which the statement began.")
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
        if (FunctionExpansions.REPEAT_FIRST_OPERAND.contains(name)
                && !resolved.isDeterministic()
                && !resolver.resolve(call.arguments().getFirst()).isDeterministic()) {
            resolved = resolver.resolve(new FunctionExpansions(call).withFirstOperandOnce());
        }
        if (call.distinct() || call.filter() != null) {
            throw new QueryException(
                    AnalysisErrors.INVALID_USE,
                    "\"" + name + "\" is not an aggregate, so it takes no DISTINCT or FILTER");
        }
        return resolved;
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
        if (UnresolvedLateralView.GENERATORS.contains(name)) {
            throw GeneratorCall.misplaced(name);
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
        DataType castTarget = CASTS.get(name);
        if (castTarget != null) {
            AnalysisErrors.checkArgumentCount(name, call.arguments().size(), 1, 1);
            return coercion.explicitCast(resolver.resolve(call.arguments().getFirst()), castTarget);
        }
        DataType clock = CLOCKS.get(name);
        if (clock != null) {
            AnalysisErrors.checkArgumentCount(name, call.arguments().size(), 0, 0);
            return DateTimeLiterals.now(clock, resolver.environment());
        }
        return new ScalarCalls(resolver, call).resolve().orElseGet(() -> registered(call));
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

        List<Expr> arguments = resolver.resolveAll(call.arguments());

        return new CollectionCalls(coercion, call)
                .resolve(arguments)
                .orElseGet(() -> coercion.call(call.name(), arguments));
    }

    @SqlFunction(
            value = "grouping(key) -> TINYINT",
            doc = "1 if the row's grouping set leaves the key out, and otherwise 0.")
    @SqlFunction(
            value = "grouping_id([key, ...]) -> BIGINT",
            doc = "The bits that grouping gives for all the keys, the first highest.")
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
}
