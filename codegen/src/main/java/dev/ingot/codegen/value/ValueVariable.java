package dev.ingot.codegen.value;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;

/// Locals that receive a value in one of several branches. They start out as NULL.
public final class ValueVariable {
    private final SqlValue value;

    public ValueVariable(Block block, Shape shape) {
        SqlValue initial = SqlValue.nullOf(shape);
        value = new SqlValue(
                shape,
                shape.nullable() ? block.declare("isNull", Code.TRUE) : Code.FALSE,
                block.declare("result", initial.first()),
                shape.form().hasTwoParts() ? block.declare("rest", initial.second()) : initial.second());
    }

    /// Assigns a value in this variable's form.
    public void assign(Block block, SqlValue source) {
        assign(block, value.first(), source.first());
        assign(block, value.second(), source.second());
        assign(block, value.isNull(), source.isNull());
    }

    public SqlValue value() {
        return value;
    }

    private static void assign(Block block, Code target, Code source) {
        if (target instanceof Variable variable) {
            block.assign(variable, source);
        }
    }
}
