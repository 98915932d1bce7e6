package dev.ingot.planner.catalog;

import dev.ingot.runtime.source.TableSource;
import java.util.Collection;
import java.util.Optional;

/// Finds what the FROM clause names. Tables and views share one namespace.
public interface Catalog {
    /// The table or view of this name, which is spelled as the query has it.
    Optional<CatalogEntry> find(String name);

    /// The names of all tables and views, from which a misspelled one gets its suggestion.
    Collection<String> names();

    /// Opens files as a table.
    ///
    /// @throws QueryException if the files are missing or unreadable, or the format or an option is unknown
    TableSource open(FileLocation location);
}
