package dev.ingot.planner.catalog;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.parameter.Markers;
import dev.ingot.planner.rule.Rewrite;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.runtime.source.TableSource;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/// Finds what the FROM clause names. Tables and views share one namespace.
public interface Catalog {
    /// The table or view of this name, which is spelled as the query has it.
    Optional<CatalogEntry> find(String name);

    /// Whether the name is that of a table or view that all sessions share.
    default boolean isInDatabase(String name) {
        return false;
    }

    /// As [#find], for a name after that of the database, which no temporary view has.
    default Optional<CatalogEntry> findInDatabase(String name) {
        return find(name);
    }

    /// The names of all tables and views, from which a misspelled one gets its suggestion.
    Collection<String> names();

    /// Whether a name in lower case is that of a file format, so that the name after it in FROM is a path.
    default boolean isFileFormat(String name) {
        return false;
    }

    /// Opens files as a table.
    ///
    /// @throws QueryException if the files are missing or unreadable, or the format or an option is unknown
    TableSource open(FileLocation location);

    /// The host's function of this name, which is in lower case.
    default Optional<Routine> routine(String name) {
        return Optional.empty();
    }

    /// The host's optimizer rules.
    default List<Rewrite> rules() {
        return List.of();
    }

    /// What a parameter marker stands for.
    default Expr argument(UnresolvedParameter marker) {
        throw Markers.unbound(marker);
    }

    /// The current time, which is asked for only by a statement that depends on it.
    default Instant now() {
        return Instant.now();
    }
}
