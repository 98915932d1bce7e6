package dev.ingot.runtime.table;

import java.util.List;

/// A run of a table's rows, each column of which is contiguous.
///
/// @param zones one for each column, or none before the rows have been surveyed
public record RowGroup(int rows, List<StoredColumn> columns, List<ZoneMap> zones) {
    public RowGroup(int rows, List<StoredColumn> columns) {
        this(rows, columns, List.of());
    }
}
