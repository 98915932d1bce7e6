package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Operator;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import java.util.Objects;

/// Moves a value from one form of its type to another.
public final class Conversions {
    private record DictionaryBytes(Dictionary dictionary) {}

    private Conversions() {}

    /// `value` in the form of `target`, which is its own or the general one.
    public static SqlValue convert(Row row, SqlValue value, Shape target) {
        Shape shape = value.shape();
        if (shape.nulls() == Shape.Nulls.ALWAYS) {
            return SqlValue.nullOf(target.asStable());
        }
        if (shape.form() == target.form()) {
            return value;
        }
        return shape.form() == Form.CODE ? decode(row, value) : widen(value);
    }

    public static SqlValue general(Row row, SqlValue value) {
        return convert(row, value, value.shape().general());
    }

    /// An integer as two halves.
    public static SqlValue widen(SqlValue value) {
        if (value.shape().form() == Form.WIDE) {
            return value;
        }
        Shape shape = value.shape();
        Shape wide = new Shape(shape.type(), Form.WIDE, shape.nulls(), Range.ALL, 1, null, false, false, false);
        return new SqlValue(
                wide, value.isNull(), value.integer(), value.integer().shift(Operator.SHIFT_RIGHT, Long.SIZE - 1));
    }

    private static SqlValue decode(Row row, SqlValue code) {
        Dictionary dictionary = Objects.requireNonNull(code.shape().dictionary());
        ColumnVector entries = dictionary.entries();
        Program program = row.program();
        Code values = row.invariant("entries", program.once(dictionary, () -> program.number(entries.values())));
        Code bytes = row.invariant(
                "bytes", program.once(new DictionaryBytes(dictionary), () -> program.number(entries.bytes())));
        Shape shape = code.shape().general();
        if (!shape.nullable()) {
            return Storage.load(row.block(), entries.encoding(), values, bytes, code.first(), shape, Code.FALSE);
        }
        ValueVariable text = new ValueVariable(row.block(), shape);
        Block present = row.block().when(code.isNotNull());
        text.assign(present, Storage.load(present, entries.encoding(), values, bytes, code.first(), shape, Code.FALSE));
        return text.value();
    }
}
