package dev.ingot.planner.statement;

import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// One parsed statement. The plans in it are unresolved, and the names in it are as the text spelled them.
public sealed interface Statement {
    /// The name of a table or view, and where the text has it.
    ///
    /// @param inDatabase whether it follows the database's name, and so is no temporary view's
    record Name(String text, boolean inDatabase, Span span) {
        public Name(String text, Span span) {
            this(text, false, span);
        }
    }

    /// What creating a table or view does when its name is taken.
    enum IfExists {
        FAIL,
        REPLACE,
        SKIP
    }

    record Query(Plan plan) implements Statement {}

    record Explain(Mode mode, Plan query) implements Statement {
        public enum Mode {
            SIMPLE,
            EXTENDED,
            COST,
            CODEGEN,
            ANALYZE
        }
    }

    /// `SET key = value`. A quoted value has lost its quotes.
    record SetSetting(String key, String value) implements Statement {}

    /// `SET key`, or `SET` for all of them.
    record ShowSettings(Optional<String> key) implements Statement {}

    /// `RESET key`, or `RESET` for all of them.
    record ResetSettings(Optional<String> key) implements Statement {}

    /// An empty table.
    record CreateTable(Name name, boolean temporary, IfExists ifExists, List<ColumnDefinition> columns)
            implements Statement {}

    record CreateTableAs(Name name, boolean temporary, IfExists ifExists, Plan query) implements Statement {}

    /// Adds a query's rows to a table.
    ///
    /// @param columns the columns that the query fills; empty for all of them, in order
    /// @param byName whether the query's own names tell which columns it fills
    /// @param overwrite whether its rows take the place of the table's
    record Insert(Name table, List<String> columns, boolean byName, boolean overwrite, Plan query)
            implements Statement {
        public Insert(Name table, List<String> columns, Plan query) {
            this(table, columns, false, false, query);
        }
    }

    record Truncate(Name table) implements Statement {}

    /// `SHOW TABLES`, which lists views too, or `SHOW VIEWS`.
    record ShowTables(boolean onlyViews, Optional<String> pattern) implements Statement {}

    /// `DESCRIBE` of a relation or a query, or `SHOW COLUMNS`.
    record Describe(Plan relation, boolean onlyNames) implements Statement {}

    record ShowFunctions(Optional<String> pattern) implements Statement {}

    record DescribeFunction(String name) implements Statement {}

    /// `USE` of the only database.
    record UseDefault() implements Statement {}

    /// A view. `USING format OPTIONS (...)` is a view whose query reads those files.
    ///
    /// @param columns new names for the query's columns; empty to keep them
    record CreateView(Name name, boolean temporary, IfExists ifExists, List<String> columns, Plan query)
            implements Statement {}

    /// `COPY (query) TO 'path'`.
    ///
    /// @param options with keys in lower case
    record CopyTo(Plan query, String path, List<String> partitionBy, Map<String, String> options)
            implements Statement {}

    record DropTable(Name name, boolean ifExists) implements Statement {}

    record DropView(Name name, boolean ifExists) implements Statement {}

    /// `CACHE TABLE name`, or with a query, a new view of that name that is cached at once.
    record CacheTable(Name name, Optional<Plan> query) implements Statement {}

    record UncacheTable(Name name, boolean ifExists) implements Statement {}

    /// `ANALYZE TABLE`, as a query of the columns that it names.
    record AnalyzeTable(Plan query) implements Statement {}
}
