package dev.ingot.runtime.source;

import java.util.List;

/// Estimates that steer planning. They never justify an unchecked access.
///
/// @param exact whether `rows` is the very number of rows that a scan gives

public record TableStatistics(long rows, boolean exact, List<ColumnStatistics> columns) {}
