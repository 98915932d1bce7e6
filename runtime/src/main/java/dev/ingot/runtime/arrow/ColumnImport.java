package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.table.StoredColumn;
import dev.ingot.runtime.vector.ColumnFormat;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Field;

/// Reads one column of each of a caller's batches. Thread-safe.
interface ColumnImport {
    /// The type, encoding and dictionary with which compiled code sees the column.
    ColumnFormat layout();

    /// Checks and retains the vector of one batch.
    StoredColumn adopt(CheckedVector vector);

    static ColumnImport of(Field field, DictionaryProvider dictionaries, Loan loan, Allocator owner) {
        if (field.getDictionary() != null) {
            return new DictionaryImport(field, dictionaries, loan, owner);
        }
        return NestedImport.suits(field)
                ? new NestedImport(field, child -> of(child, dictionaries, loan, owner), owner)
                : new PlainImport(field);
    }
}
