package dev.ingot.codegen.layout;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;

/// A value that can be had from a row's address.
public interface RowValue {
    Shape shape();

    SqlValue read(Row row, Code address);
}
