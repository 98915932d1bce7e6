package dev.ingot.planner.catalog;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Column;
import java.util.List;
import java.util.OptionalInt;

/// A table's column, and what it demands of the values that are inserted.
///
/// @param maxLength the `n` of VARCHAR(n)
public record ColumnDefinition(Column column, boolean notNull, OptionalInt maxLength) {
    public static List<ColumnDefinition> unconstrained(List<Column> columns) {
        return Lists.map(columns, column -> new ColumnDefinition(column, false, OptionalInt.empty()));
    }
}
