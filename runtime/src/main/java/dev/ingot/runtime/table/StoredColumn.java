package dev.ingot.runtime.table;

import dev.ingot.runtime.vector.ColumnVector;

/// One column of a [RowGroup].
public interface StoredColumn {
    /// The bytes of scratch memory that [#read] needs for each row.
    default int scratchWidth() {
        return 0;
    }

    /// The `count` rows from `row` on, which is a multiple of 8. They are in place, or else written to `scratch`.
    ColumnVector read(int row, int count, long scratch);

    /// A column that is read where it lies.
    static StoredColumn of(ColumnVector vector) {
        return (row, _, _) -> vector.from(row);
    }
}
