package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.table.NestedCells;
import dev.ingot.runtime.type.Range;
import java.math.BigDecimal;
import java.util.OptionalLong;

/// Constants, which reach generated code as parameters.
final class Literals {
    private Literals() {}

    static Shape shape(Literal literal) {
        Shape plain = Shape.of(literal.type()).asStable();
        if (literal.value() == null) {
            return plain.with(Shape.Nulls.ALWAYS);
        }
        OptionalLong integer = integer(literal);
        return integer.isPresent()
                ? Shape.integer(literal.type(), new Range(integer.getAsLong(), integer.getAsLong()))
                : plain;
    }

    /// The literal as an integer, if it is carried as one or is a decimal that fits in one.
    static OptionalLong integer(Literal literal) {
        return switch (literal.value()) {
            case Boolean truth -> OptionalLong.of(truth ? 1 : 0);
            case Integer number -> OptionalLong.of(number);
            case Long number -> OptionalLong.of(number);
            case BigDecimal number
            when number.unscaledValue().bitLength() < Long.SIZE -> OptionalLong.of(Int128.low(number));
            case null, default -> OptionalLong.empty();
        };
    }

    static SqlValue compile(Literal literal, Row row) {
        Shape shape = shape(literal);
        Object value = literal.value();
        if (value == null) {
            return SqlValue.nullOf(shape);
        }
        return switch (shape.form()) {
            case BOOLEAN -> new SqlValue(shape, Code.FALSE, Code.of((Boolean) value));
            case INTEGER ->
                new SqlValue(
                        shape,
                        Code.FALSE,
                        row.parameter("literal", shape.range().min()));
            case WIDE ->
                new SqlValue(
                        shape,
                        Code.FALSE,
                        row.parameter("literal", Int128.low((BigDecimal) value)),
                        row.parameter("high", Int128.high((BigDecimal) value)));
            case FLOAT, DOUBLE -> {
                Code number = row.program().floating(((Number) value).doubleValue());
                yield new SqlValue(
                        shape,
                        Code.FALSE,
                        row.invariant("literal", shape.form() == Form.FLOAT ? number.to(float.class) : number));
            }
            case BYTES -> {
                NestedWriter writer = new NestedWriter(row.program().constants());
                NestedCells.push(writer, literal.type(), value);
                Code length = row.invariant(
                        "length", row.program().number(writer.length()).to(int.class));
                yield new SqlValue(shape, Code.FALSE, row.parameter("literal", writer.pop()), length);
            }
            case CODE -> throw new IllegalStateException("a constant has no dictionary");
        };
    }
}
