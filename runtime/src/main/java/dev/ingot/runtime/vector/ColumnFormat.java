package dev.ingot.runtime.vector;

import dev.ingot.runtime.type.DataType;
import org.jspecify.annotations.Nullable;

/// The one representation in which compiled code sees a column for a whole scan or sink.
///
/// @param dictionary a sorted dictionary of strings that every row's code refers to, if there is one
public record ColumnFormat(
        DataType type, Encoding encoding, @Nullable Dictionary dictionary, Guarantees guarantees) {
    /// The format that holds any value of `type`, with nothing known about it.
    public static ColumnFormat plain(DataType type) {
        return new ColumnFormat(type, Encoding.plain(type), null, Guarantees.NONE);
    }
}
