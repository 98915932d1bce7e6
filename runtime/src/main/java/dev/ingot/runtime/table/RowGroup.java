package dev.ingot.runtime.table;

import java.util.List;

/// A run of a table's rows, each column of which is contiguous.
public record RowGroup(int rows, List<StoredColumn> columns) {}
