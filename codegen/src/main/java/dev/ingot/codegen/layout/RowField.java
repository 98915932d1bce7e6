package dev.ingot.codegen.layout;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Conversions;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A value stored in a row.
///
/// @param present clear for NULL, so that a row of zeros is a row of NULLs
/// @param locals where the value is instead, for a field from [#heldDuring]
public record RowField(
        Shape shape,
        Encoding encoding,
        int offset,
        @Nullable RowFlag present,
        @Nullable ValueVariable locals) implements RowValue {
    public RowField(Shape shape, Encoding encoding, int offset, @Nullable RowFlag present) {
        this(shape, encoding, offset, present, null);
    }

    /// This field of one row, held in locals for all of a step's loop and written back after it.
    public RowField heldDuring(Step step, Code address) {
        ValueVariable held = new ValueVariable(step.before(), shape);
        held.assign(step.before(), read(step.row().in(step.before()), address));
        write(step.row().in(step.after()), address, held.value());
        return new RowField(shape, encoding, offset, present, held);
    }

    @Override
    public SqlValue read(Row row, Code address) {
        if (locals != null) {
            return locals.value();
        }
        return Storage.load(
                row.block(),
                encoding,
                address.plus(offset),
                shape,
                present == null ? Code.FALSE : present.isSet(address).not());
    }

    /// The value in a row that has been written, unless it is nested or is text that a `String` would not hold exactly.
    public Optional<Expr> constantAt(long row) {
        DataType type = shape.type();
        if (shape.nulls() == Shape.Nulls.ALWAYS || (present != null && Memory.getByte(row + present.offset()) == 0)) {
            return Optional.of(Literal.nullOf(type));
        }
        if (type instanceof NestedType) {
            return Optional.empty();
        }
        Object value = Cells.get(type, new ColumnVector(encoding, row + offset, 0, 0, shape.dictionary()), 0);
        return value instanceof String text && text.contains("\uFFFD")
                ? Optional.empty()
                : Optional.of(new Literal(value, type));
    }

    public void write(Row row, Code address, SqlValue value) {
        if (locals != null) {
            locals.assign(row.block(), Conversions.convert(row, value, shape));
            return;
        }
        Storage.store(row.block(), encoding, address.plus(offset), Conversions.convert(row, value, shape));
        if (present != null) {
            present.set(row.block(), address, value.isNotNull());
        }
    }

    /// Writes a value that outlives its batch.
    public void keep(Row row, Code address, SqlValue value) {
        write(row, address, row.keep(value));
    }
}
