package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Parts;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowFlag;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.Aggregator;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Has an [Aggregator] keep its state in the group's row.
///
/// @param used whether the state has been given a row
record RuntimeState(AggregateFunction.Stateful function, List<Expr> arguments, int offset, RowFlag used, Shape shape)
        implements Accumulator {
    private static final Shape STATE = Shape.of(Primitive.BINARY).orNull(true);

    static RuntimeState of(AggregateFunction.Stateful function, AggregateCall call, RowFormat format) {
        return new RuntimeState(
                function,
                call.arguments(),
                format.reserve(function.aggregator().stateBytes()),
                format.addFlag(),
                Shape.of(call.target().type()).orNull(true));
    }

    @Override
    public void update(Row row, Code group) {
        pass(row, group, "update");
    }

    /// Gives the current row's arguments to the aggregator's `update`, or to another method that takes the same.
    void pass(Row outer, Code group, String name) {
        Row row = whereNoneIsNull(outer);
        List<SqlValue> values = new ArrayList<>(
                Lists.map(required(), argument -> row.evaluate(argument).notNull()));
        if (function.input() == AggregateFunction.Stateful.Input.STATES) {
            row.block().run(call(row, group, "merge", List.of(values.getFirst().first())));
            return;
        }
        Class<?>[] parameters = Arrays.stream(function.aggregator().getClass().getMethods())
                .filter(method -> method.getName().equals("update"))
                .findFirst()
                .orElseThrow()
                .getParameterTypes();
        boolean takesDoubles = parameters[parameters.length - 1] == double.class;
        List<Code> passed = new ArrayList<>();
        if (function.aggregator().takesNull()) {
            values.addFirst(row.evaluate(arguments.getFirst()));
            passed.add(values.getFirst().isNull());
        }
        for (SqlValue value : values) {
            passed.addAll(
                    takesDoubles
                            ? List.of(value.first())
                            : Parts.words(row, function.aggregator().keepsBytes() ? row.keep(value) : value));
        }
        row.block().run(call(row, group, name, passed));
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        Row given = row.when(used.isSet(other));
        given.block().run(call(given, group, "merge", List.of(other.plus(offset))));
    }

    @Override
    public SqlValue read(Row row, Code group) {
        SqlValue state = new SqlValue(
                        STATE,
                        used.isSet(group).not(),
                        group.plus(offset),
                        Code.ofInt(function.aggregator().stateBytes()))
                .let(row.block(), "state");
        ScalarFunction finisher = function.finisher();
        if (finisher == null) {
            return state;
        }
        Attribute operand = row.columns().add(new ColumnReader(STATE, _ -> state));
        return row.evaluate(new Call(finisher, List.of(operand)), shape);
    }

    Row whereNoneIsNull(Row outer) {
        Row row = outer;
        for (Expr argument : required()) {
            row = row.when(row.evaluate(argument).isNotNull());
        }
        return row;
    }

    /// The arguments that must not be NULL.
    private List<Expr> required() {
        return function.aggregator().takesNull() && function.input() != AggregateFunction.Stateful.Input.STATES
                ? arguments.subList(1, arguments.size())
                : arguments;
    }

    /// Marks the state as used, and gives the call of one of the aggregator's methods on it.
    Code call(Row row, Code group, String method, List<Code> passed) {
        Aggregator aggregator = function.aggregator();
        used.set(row.block(), group, Code.TRUE);
        List<Code> all =
                Lists.concat(List.of(row.invariant("arena", row.program().keptStrings()), group.plus(offset)), passed);
        return row.invariant("aggregator", row.program().constant(aggregator.getClass(), aggregator))
                .invoke(method, all.toArray(Code[]::new));
    }
}
