package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.aggregate.Aggregator;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A call of an aggregate with its parts resolved, and the means to check them and to build its expression.
///
/// @param order that of `WITHIN GROUP`, or none
record WrittenAggregate(
        UnresolvedFunction written,
        List<Expr> arguments,
        boolean distinct,
        Expr filter,
        List<SortOrder> order,
        ExpressionResolver resolver) {
    private static final SqlState BAD_ORDER = new SqlState("42K0K");

    String name() {
        return written.name();
    }

    TypeCoercion coercion() {
        return resolver.coercion();
    }

    SortOrder onlyOrder() {
        if (order.size() != 1) {
            throw badOrder("needs WITHIN GROUP (ORDER BY ...) with one key");
        }
        return order.getFirst();
    }

    QueryException badOrder(String complaint) {
        return new QueryException(BAD_ORDER, "\"" + name() + "\" " + complaint);
    }

    Expr argument(int index) {
        return arguments.get(index);
    }

    Expr only() {
        expectArguments(1, 1);
        return arguments.getFirst();
    }

    void expectArguments(int least, int most) {
        AnalysisErrors.checkArgumentCount(name(), arguments.size(), least, most);
    }

    Expr cast(Expr value, DataType type) {
        return coercion().implicitCast(name(), value, type);
    }

    /// An exact number or an interval as it is, and anything else as a DOUBLE.
    Expr number(Expr value) {
        DataType type = value.type();
        return type.isIntegral() || type instanceof DecimalType || type instanceof IntervalType
                ? value
                : type == Primitive.TIMESTAMP
                        ? coercion().cast(value, Primitive.DOUBLE)
                        : cast(value, Primitive.DOUBLE);
    }

    Expr integer(Expr value) {
        if (!value.type().isIntegral() && value.type() != Primitive.VOID) {
            throw mismatch("needs an integer, not " + value.type().sql());
        }
        return value.type() == Primitive.VOID ? cast(value, Primitive.INT) : value;
    }

    Expr scalar(String function, List<Expr> operands) {
        return resolver.resolve(new UnresolvedFunction(function, operands, written.span()));
    }

    Expr firstElement(Expr array) {
        return scalar("get", List.of(array, new Literal(0, Primitive.INT)));
    }

    Expr orderable(Expr value) {
        if (NestedType.holdsMap(value.type())) {
            throw mismatch("cannot compare values of type " + value.type().sql());
        }
        return value;
    }

    /// An argument that must be a constant, as a `type`.
    Literal constant(int index, DataType type) {
        Literal constant = ConstantValues.of(cast(argument(index), type));
        if (constant == null) {
            throw mismatch("needs a constant as argument " + (index + 1));
        }
        return constant;
    }

    /// As [#constant], for one that cannot be NULL.
    Object value(int index, DataType type) {
        Object value = constant(index, type).value();
        if (value == null) {
            throw mismatch("cannot take NULL as argument " + (index + 1));
        }
        return value;
    }

    boolean checkFlag(int index) {
        if (argument(index).type() != Primitive.BOOLEAN) {
            throw mismatch("needs TRUE or FALSE as argument " + (index + 1));
        }
        return (Boolean) value(index, Primitive.BOOLEAN);
    }

    QueryException mismatch(String complaint) {
        return new QueryException(SqlState.TYPE_MISMATCH, "\"" + name() + "\" " + complaint);
    }

    /// This call over only the rows for which `condition` is true.
    WrittenAggregate where(Expr condition) {
        return new WrittenAggregate(written, arguments, distinct, Predicates.and(filter, condition), order, resolver);
    }

    /// This call, for a function that gives the same with DISTINCT and without.
    WrittenAggregate withRepeats() {
        return new WrittenAggregate(written, arguments, false, filter, order, resolver);
    }

    Expr of(AggregateFunction function, List<Expr> operands, DataType type) {
        return new AggregateExpression(function, operands, distinct, filter, type);
    }

    Expr of(Aggregator state, List<Expr> operands, ScalarFunction finisher) {
        return of(state, AggregateFunction.Stateful.Input.VALUES, operands, finisher);
    }

    Expr of(Aggregator state, AggregateFunction.Stateful.Input input, List<Expr> operands, ScalarFunction finisher) {
        return of(state, input, operands, finisher, null);
    }

    /// @param tallyFinisher for an aggregate that depends only on how often each value occurs
    Expr of(
            Aggregator state,
            AggregateFunction.Stateful.Input input,
            List<Expr> operands,
            ScalarFunction finisher,
            @Nullable ScalarFunction tallyFinisher) {
        return of(
                new AggregateFunction.Stateful(name(), state, input, finisher, tallyFinisher),
                operands,
                finisher.resultType());
    }
}
