package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Support;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.KnownFunction;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.collection.Constructors;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Calls of functions, operators and casts, by the convention that [ScalarFunction] describes.
final class Calls {
    private Calls() {}

    static SqlValue compile(Invocation invocation, Row row) {
        List<Expr> operands = invocation.children();
        List<Shape> shapes = Lists.map(operands, row.columns()::shape);
        Optional<InlineMath.Formula> formula = InlineMath.plan(invocation, shapes);
        Shape shape =
                formula.map(InlineMath.Formula::shape).orElseGet(() -> Shapes.ofCall(invocation.function(), shapes));

        if (KnownFunction.LENGTH.matches(invocation.function())
                && shapes.getFirst().ascii()) {
            SqlValue text = Conversions.general(row, row.evaluate(operands.getFirst()));
            return new SqlValue(shape, text.isNull(), text.second().to(long.class));
        }
        if (invocation.function().has(ScalarFunction.Trait.KEEPS_ASCII)
                && shapes.getFirst().ascii()) {
            SqlValue text = Conversions.general(row, row.evaluate(operands.getFirst()));
            return new SqlValue(shape, text.isNull(), text.first(), text.second());
        }

        // An operand that can fail is not reached once an earlier one is NULL.
        ValueVariable result = null;
        Row reached = row;
        Code isNull = Code.FALSE;
        List<SqlValue> values = new ArrayList<>();
        for (Expr operand : operands) {
            if (!isNull.equals(Code.FALSE) && operand.canFail()) {
                result = result == null ? new ValueVariable(row.block(), shape) : result;
                reached = reached.when(isNull.not());
                isNull = Code.FALSE;
            }
            SqlValue value = reached.evaluate(operand);
            if (!invocation.function().takesNull(values.size())) {
                isNull = reached.block().let("isNull", isNull.or(value.isNull()));
            }
            values.add(value);
        }

        if (formula.isPresent()) {
            SqlValue computed =
                    new SqlValue(shape, isNull, formula.get().compute().apply(Lists.map(values, SqlValue::integer)));
            if (result == null) {
                return computed;
            }
            result.assign(reached.block(), computed);
            return result.value();
        }
        if (!shape.nullable()) {
            return call(invocation.function(), values, shape, reached);
        }
        result = result == null ? new ValueVariable(row.block(), shape) : result;
        reached = reached.when(isNull.not());
        if (invocation.function().has(ScalarFunction.Trait.NULL_ON_ERROR)) {
            // A function that fails halfway through a nested value leaves its parts behind.
            Code mark = Lists.any(shapes, operand -> operand.type() instanceof NestedType)
                            || shape.type() instanceof NestedType
                    ? Parts.mark(reached)
                    : null;
            Block attempt = reached.block()
                    .attempt(QueryException.class, error -> Code.call(Support.class, "forgiveBadData", error));
            if (mark != null) {
                reached.block().run(Parts.writer(reached).invoke("truncate", mark));
            }
            reached = reached.in(attempt);
        }
        result.assign(reached.block(), call(invocation.function(), values, shape, reached));
        return result.value();
    }

    private static SqlValue call(ScalarFunction function, List<SqlValue> operands, Shape shape, Row row) {
        if (function.resultType() instanceof NestedType.ArrayType(var element) && Constructors.listsParts(function)) {
            ArrayCollector array = ArrayCollector.start(row, element, Code.ofInt(operands.size()));
            operands.forEach(operand -> array.offer(row, operand, Code.TRUE));
            return array.finish(row);
        }
        List<Code> arguments = new ArrayList<>();
        Class<?>[] parameters = function.method().getParameterTypes();
        for (ScalarFunction.Argument argument : function.arguments()) {
            switch (argument) {
                case ScalarFunction.Argument.Stacked(int from, int to) -> {
                    arguments.add(Parts.mark(row));
                    operands.subList(from, to).forEach(operand -> Parts.push(row, operand));
                }
                case ScalarFunction.Argument.NullFlag(int index) ->
                    arguments.add(operands.get(index).isNull());
                case ScalarFunction.Argument.Context _ -> arguments.add(row.context());
                case ScalarFunction.Argument.Constant(Object value) ->
                    arguments.add(constant(value, parameters[arguments.size()], row));
                case ScalarFunction.Argument.Operand(int index, Carrier carrier) -> {
                    SqlValue present = function.takesNull(index)
                            ? operands.get(index)
                            : operands.get(index).notNull();
                    SqlValue value =
                            carrier == Carrier.WIDE ? Conversions.widen(present) : Conversions.general(row, present);
                    arguments.add(value.first().to(parameters[arguments.size()]));
                    if (Form.of(carrier).hasTwoParts()) {
                        arguments.add(value.second());
                    }
                }
            }
        }
        SqlValue zero = SqlValue.nullOf(shape);
        Code returned = Code.call(function.method(), null, arguments);
        Code first = row.block()
                .let(
                        "value",
                        function.has(ScalarFunction.Trait.RETURNS_WORDS)
                                ? Parts.fromWord(returned, shape)
                                : returned.to(zero.first().type()));
        Code second = switch (shape.form()) {
            case WIDE ->
                function.resultCarrier() == Carrier.WIDE
                        ? row.context().member("high")
                        : first.shift(Operator.SHIFT_RIGHT, Long.SIZE - 1);
            case BYTES -> row.context().member("length");
            default -> zero.second();
        };
        return new SqlValue(
                shape,
                function.has(ScalarFunction.Trait.RETURNS_NULL) ? row.context().member("isNull") : Code.FALSE,
                first,
                second);
    }

    /// Scales and precisions follow from types, so they are part of the query's shape, and the JIT folds them.
    private static Code constant(Object value, Class<?> parameter, Row row) {
        if (!parameter.isPrimitive()) {
            return row.invariant("bound", row.program().constant(parameter, value));
        }
        return switch (value) {
            case Boolean truth -> Code.of(truth);
            case Integer number -> Code.ofInt(number).to(parameter);
            case Long number -> row.parameter("bound", number);
            default ->
                row.invariant(
                        "bound",
                        row.program().floating(((Number) value).doubleValue()).to(parameter));
        };
    }
}
