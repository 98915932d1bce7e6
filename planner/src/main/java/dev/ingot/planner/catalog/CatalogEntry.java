package dev.ingot.planner.catalog;

import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import java.util.List;

/// What a name in a [Catalog] stands for.
public sealed interface CatalogEntry {
    /// Rows. A cached view is found as one of these.
    ///
    /// @param declared the columns as CREATE TABLE gave them, if it did
    record Table(TableSource source, List<ColumnDefinition> declared) implements CatalogEntry {
        public Table(TableSource source) {
            this(source, List.of());
        }
    }

    /// A query that is resolved anew at each use, so that it sees tables as they are then. The analyzer makes one with
    /// `defineView`, which refuses a view that would read itself.
    ///
    /// @param query unresolved
    /// @param queryColumns the names by which the columns that the query had at first are found again
    /// @param columns the view's own names and types, which stay as they were made
    record View(String name, Plan query, List<String> queryColumns, List<Column> columns) implements CatalogEntry {}
}
