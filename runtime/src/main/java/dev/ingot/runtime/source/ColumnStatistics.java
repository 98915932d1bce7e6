package dev.ingot.runtime.source;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Estimates about one column. Values are constants as [DataType] describes them.
///
/// @param distinct the number of distinct values that are not NULL
/// @param sample values of rows drawn evenly from the table, the same rows in each of its columns; may be empty
public record ColumnStatistics(
        OptionalLong distinct,
        OptionalLong nulls,
        @Nullable Object min,
        @Nullable Object max,
        List<@Nullable Object> sample) {
    public static final ColumnStatistics UNKNOWN =
            new ColumnStatistics(OptionalLong.empty(), OptionalLong.empty(), null, null, List.of());
}
