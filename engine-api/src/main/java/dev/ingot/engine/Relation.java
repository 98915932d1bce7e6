package dev.ingot.engine;

import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.table.ResidentTable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What a name stands for. Entries are compared by identity: a changed table is a new entry.
sealed interface Relation {
    String name();

    /// The rows that the entry keeps alive.
    List<ResidentTable> holdings();

    record Table(String name, LoadedTable rows, List<ColumnDefinition> columns) implements Relation {
        @Override
        public List<ResidentTable> holdings() {
            return List.of(rows);
        }
    }

    /// A caller's vectors.
    record Registered(String name, ResidentTable rows) implements Relation {
        @Override
        public List<ResidentTable> holdings() {
            return List.of(rows);
        }
    }

    /// Rows that the host's code gives.
    record Provided(String name, TableSource rows) implements Relation {
        @Override
        public List<ResidentTable> holdings() {
            return List.of();
        }
    }

    /// A view, whose query looked up the names `reads` when it was made.
    record View(String name, CatalogEntry.View definition, Set<String> reads) implements Relation {
        @Override
        public List<ResidentTable> holdings() {
            return List.of();
        }
    }

    /// A view with a copy of its rows, which is good while each of `inputs` is still what its name stands for.
    record Cached(Relation original, ResidentTable rows, List<Relation> inputs) implements Relation {
        @Override
        public String name() {
            return original.name();
        }

        @Override
        public List<ResidentTable> holdings() {
            return Stream.concat(Stream.of(rows), original.holdings().stream()).toList();
        }

        @Override
        public Relation uncached() {
            return original;
        }
    }

    default Relation uncached() {
        return this;
    }

    @SuppressWarnings("ReferenceEquality")
    default boolean isSame(@Nullable Relation other) {
        return this == other;
    }

    default void retain() {
        holdings().forEach(ResidentTable::retain);
    }

    default void release() {
        holdings().forEach(ResidentTable::close);
    }
}
