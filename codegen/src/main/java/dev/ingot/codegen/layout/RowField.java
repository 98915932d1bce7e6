package dev.ingot.codegen.layout;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Conversions;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.vector.Encoding;
import org.jspecify.annotations.Nullable;

/// A value stored in a row.
///
/// @param present clear for NULL, so that a row of zeros is a row of NULLs
public record RowField(
        Shape shape,
        Encoding encoding,
        int offset,
        @Nullable RowFlag present) implements RowValue {
    @Override
    public SqlValue read(Row row, Code address) {
        return Storage.load(
                row.block(),
                encoding,
                address.plus(offset),
                shape,
                present == null ? Code.FALSE : present.isSet(address).not());
    }

    public void write(Row row, Code address, SqlValue value) {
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
