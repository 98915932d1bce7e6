package dev.ingot.engine;

import dev.ingot.formats.FileFormat;
import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.parameter.Arguments;
import dev.ingot.planner.rule.Rewrite;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.TableSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The catalog as one statement sees it: each name keeps its first meaning, and its rows, until this closes.
final class StatementCatalog implements Catalog, AutoCloseable {
    private final SessionState session;
    private final Function<FileLocation, TableSource> opener;
    private final Map<String, Relation> seen = new LinkedHashMap<>();
    private final List<Relation> held = new ArrayList<>();
    private final List<Relation> readThroughCaches = new ArrayList<>();
    private final Map<FileLocation, TableSource> files = new HashMap<>();

    private final Extensions extensions;
    private final @Nullable Arguments arguments;
    private boolean repeatable = true;

    StatementCatalog(
            SessionState session,
            Extensions extensions,
            @Nullable Arguments arguments,
            Function<FileLocation, TableSource> opener) {
        this.opener = opener;
        this.session = session;
        this.extensions = extensions;
        this.arguments = arguments;
    }

    @Override
    public Optional<Routine> routine(String name) {
        Routine routine = extensions.routines().get(name);
        repeatable &= !(routine instanceof Routine.Table);
        return Optional.ofNullable(routine);
    }

    @Override
    public List<Rewrite> rules() {
        return extensions.rules();
    }

    @Override
    public Expr argument(UnresolvedParameter marker) {
        return arguments == null ? Catalog.super.argument(marker) : arguments.resolve(marker);
    }

    @Override
    public Instant now() {
        repeatable = false;
        return Instant.now();
    }

    /// Whether the statement has read nothing that can change without its name coming to stand for something else.
    boolean isRepeatable() {
        return files.isEmpty() && repeatable;
    }

    /// Looks up the names that an earlier statement did, and says whether each still stands for the same.
    boolean agreesWith(StatementCatalog earlier) {
        return Lists.all(earlier.seen.values(), old -> old.isSame(relation(old.name())))
                && Lists.all(earlier.readThroughCaches, this::isCurrent);
    }

    @Override
    public Optional<CatalogEntry> find(String name) {
        return Optional.ofNullable(relation(name)).map(this::entry);
    }

    @Override
    public Optional<CatalogEntry> findInDatabase(String name) {
        return reaches(name) ? find(name) : Optional.empty();
    }

    @Override
    public boolean isInDatabase(String name) {
        return session.engine().relations().peek(name) != null;
    }

    /// Whether the name stands for something after that of the database.
    boolean reaches(String name) {
        boolean found = isInDatabase(name);
        if (found && session.isTemporary(name)) {
            throw QueryException.unsupported("reaching \"" + name + "\" while a temporary view hides it");
        }
        return found;
    }

    @Override
    public Collection<String> names() {
        List<String> names = new ArrayList<>(session.temporaryViews().names());
        names.addAll(session.engine().relations().names());
        return names;
    }

    @Override
    public boolean isFileFormat(String name) {
        return FileFormat.isName(name);
    }

    @Override
    public TableSource open(FileLocation location) {
        return files.computeIfAbsent(
                location, _ -> session.engine().fileStatistics().attach(location, opener.apply(location)));
    }

    /// The files that the statement has named.
    Map<FileLocation, TableSource> files() {
        return files;
    }

    @Nullable
    Relation relation(String name) {
        return seen.computeIfAbsent(Namespace.key(name), _ -> {
            Relation found = session.namespaceOf(name).acquire(name);
            if (found != null) {
                held.add(found);
            }
            return found;
        });
    }

    Set<String> namesRead() {
        return inputs().stream().map(Relation::name).collect(Collectors.toSet());
    }

    /// Every relation that the statement's rows depend on.
    List<Relation> inputs() {
        return Stream.concat(seen.values().stream().map(Relation::uncached), readThroughCaches.stream())
                .toList();
    }

    private CatalogEntry entry(Relation relation) {
        if (relation.uncached() instanceof Relation.View view && !session.isTemporary(view.name())) {
            refuseHiddenInputs(view);
        }
        return switch (relation) {
            case Relation.Table table -> new CatalogEntry.Table(table.rows(), table.columns());
            case Relation.Registered registered -> new CatalogEntry.Table(registered.rows());
            case Relation.Provided provided -> {
                repeatable &= !(provided.rows() instanceof StreamSource);
                yield new CatalogEntry.Table(provided.rows());
            }
            case Relation.View view -> view.definition();
            case Relation.Cached cached
            when cached.inputs().stream().allMatch(this::isCurrent) -> {
                readThroughCaches.addAll(cached.inputs());
                yield new CatalogEntry.Table(cached.rows());
            }
            case Relation.Cached stale -> {
                session.namespaceOf(stale.name()).replace(stale, stale.original());
                seen.put(Namespace.key(stale.name()), stale.original());
                yield entry(stale.original());
            }
        };
    }

    private boolean isCurrent(Relation input) {
        Relation current = session.namespaceOf(input.name()).peek(input.name());
        return current != null && input.isSame(current.uncached());
    }

    /// A view is resolved in the session that uses it, where a temporary view would take the place of its input.
    private void refuseHiddenInputs(Relation.View view) {
        for (String input : view.reads()) {
            if (session.isTemporary(input)) {
                throw QueryException.unsupported("reading view \"" + view.name()
                        + "\" while a temporary view hides its input \"" + input + "\"");
            }
        }
    }

    @Override
    public void close() {
        held.forEach(Relation::release);
        held.clear();
    }
}
