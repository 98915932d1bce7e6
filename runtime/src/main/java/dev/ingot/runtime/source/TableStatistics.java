package dev.ingot.runtime.source;

import java.util.Collections;
import java.util.List;

/// Estimates that steer planning. They never justify an unchecked access.
///
/// @param exact whether `rows` is the very number of rows that a scan gives
public record TableStatistics(long rows, boolean exact, List<ColumnStatistics> columns) {
    /// For a table about whose columns nothing is known.
    public static TableStatistics ofRows(long rows, boolean exact, int columnCount) {
        return new TableStatistics(rows, exact, Collections.nCopies(columnCount, ColumnStatistics.UNKNOWN));
    }
}
