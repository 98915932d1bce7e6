package dev.ingot.runtime.vector;

import java.util.List;

/// `rows` rows of some columns, all of them selected.

public record Batch(int rows, List<ColumnVector> columns) {}
