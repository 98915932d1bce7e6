package dev.ingot.planner.catalog;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.Column;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// A table's column, and what it demands of the values that are inserted.
///
/// @param maxLength the `n` of CHAR(n) or VARCHAR(n)
/// @param padded whether it is a CHAR column, whose values are filled up with spaces
public record ColumnDefinition(
        Column column,
        boolean notNull,
        OptionalInt maxLength,
        boolean padded,
        @Nullable String comment) {
    public static List<ColumnDefinition> unconstrained(List<Column> columns) {
        return Lists.map(columns, column -> new ColumnDefinition(column, false, OptionalInt.empty(), false, null));
    }

    /// The type as DESCRIBE shows it.
    public String typeName() {
        return maxLength.isEmpty()
                ? column.type().compactName()
                : (padded ? "char(" : "varchar(") + maxLength.getAsInt() + ")";
    }
}
