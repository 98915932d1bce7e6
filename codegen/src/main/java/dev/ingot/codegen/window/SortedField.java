package dev.ingot.codegen.window;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowFlag;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.runtime.sort.RowLayout;
import dev.ingot.runtime.vector.Encoding;

/// A column of the rows that a sort has laid out.
record SortedField(Shape shape, Encoding encoding, int offset, int flagOffset) implements RowValue {
    static SortedField of(RowLayout layout, int column) {
        return new SortedField(
                Shape.of(layout.formats().get(column)).asStable().unordered(),
                layout.encoding(column),
                layout.valueOffset(column),
                layout.flagOffset(column));
    }

    @Override
    public SqlValue read(Row row, Code address) {
        Code isNull = flagOffset < 0 ? Code.FALSE : new RowFlag(flagOffset).isSet(address);
        return Storage.load(row.block(), encoding, address.plus(offset), shape, isNull);
    }
}
