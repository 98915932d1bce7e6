package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import java.util.function.Function;

/// How a pipeline comes by one attribute's value.
public record ColumnReader(Shape shape, int weight, Function<Row, SqlValue> read) {
    /// A value that is only loaded.
    public ColumnReader(Shape shape, Function<Row, SqlValue> read) {
        this(shape, 1, read);
    }

    /// The same values, of which more has become known.
    public ColumnReader as(Shape known) {
        return new ColumnReader(known, weight, row -> {
            SqlValue value = read.apply(row);
            return new SqlValue(known, known.nullable() ? value.isNull() : Code.FALSE, value.first(), value.second());
        });
    }
}
