package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.value.Shape;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.host.JavaAggregator;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.function.UnaryOperator;

/// The state of one aggregate call in a group's row, from which its result is read.
sealed interface Accumulator extends RowValue
        permits Count, Sum, Extreme, ExtremeBy, AnyValue, RuntimeState, ObjectState {
    /// Takes in the current row.
    void update(Row row, Code group);

    /// Takes in a whole batch, if kernels can do that, and says whether it has.
    default boolean updateByKernel(ColumnFolds folds, Code group) {
        return false;
    }

    /// Takes in another group's state, which stays as it is. Its rows count as later than this group's.
    void merge(Row row, Code group, Code other);

    /// This accumulator with `change` applied to its fields, if they are all there is to its state.
    default Accumulator withFields(UnaryOperator<RowField> change) {
        return this;
    }

    /// Makes room in `format` for a call.
    ///
    /// @param arguments the shape of each of the call's arguments
    /// @param mayBeEmpty whether a group can be without any row that passes the call's filter
    static Accumulator of(
            AggregateCall call, List<Shape> arguments, boolean mayBeEmpty, long maxRows, RowFormat format) {
        return switch (call.function()) {
            case AggregateFunction.Basic.COUNT -> Count.of(call.arguments(), maxRows, format);
            case AggregateFunction.Basic.SUM ->
                Sum.of(
                        call.arguments().getFirst(),
                        arguments.getFirst().orNull(mayBeEmpty),
                        call.target().type(),
                        maxRows,
                        format);
            case AggregateFunction.Basic.MIN, AggregateFunction.Basic.MAX ->
                Extreme.of(
                        call.arguments().getFirst(),
                        arguments.getFirst().orNull(mayBeEmpty),
                        call.function() == AggregateFunction.MIN,
                        format);
            case AggregateFunction.Basic.ANY_VALUE, AggregateFunction.Pick.FIRST ->
                new AnyValue(
                        call.arguments().getFirst(),
                        format.add(arguments.getFirst().orNull(mayBeEmpty).asStable()),
                        format.addFlag());
            case AggregateFunction.Pick.MIN_BY, AggregateFunction.Pick.MAX_BY ->
                ExtremeBy.of(
                        call.arguments(),
                        arguments.getFirst(),
                        arguments.getLast(),
                        call.function() == AggregateFunction.Pick.MIN_BY,
                        format);
            case AggregateFunction.Pick.LAST ->
                ExtremeBy.of(
                        List.of(call.arguments().getFirst(), Literal.TRUE),
                        arguments.getFirst(),
                        Shape.of(Primitive.BOOLEAN),
                        false,
                        format);
            case AggregateFunction.Stateful function -> {
                RuntimeState state = RuntimeState.of(function, call, format);
                yield function.aggregator() instanceof JavaAggregator hosted
                                && function.input() != AggregateFunction.Stateful.Input.STATES
                        ? new ObjectState(hosted, state)
                        : state;
            }
            case AggregateFunction.Basic.AVG ->
                throw new QueryException(SqlState.ENGINE_BUG, "the optimizer left an average in the plan");
        };
    }
}
