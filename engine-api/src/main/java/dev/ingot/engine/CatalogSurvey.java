package dev.ingot.engine;

import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Tells a program what tables and views a session can read.
public record CatalogSurvey(Run run) {
    public record Entry(String name, boolean isView, boolean isTemporary) {}

    /// In order of name, and without what a temporary view hides.
    public List<Entry> entries() {
        SessionState session = run.session();
        Map<String, Entry> entries = new TreeMap<>();
        for (String name : run.openCatalog().names()) {
            Relation relation = session.namespaceOf(name).peek(name);
            if (relation != null) {
                entries.put(
                        Namespace.key(name),
                        new Entry(
                                relation.name(),
                                !(relation.uncached() instanceof Relation.Table),
                                session.isTemporary(name)));
            }
        }
        return List.copyOf(entries.values());
    }

    public List<ColumnDefinition> columns(String table) {
        if (run.openCatalog().relation(table) instanceof Relation.Table stored) {
            return stored.columns();
        }
        return ColumnDefinition.unconstrained(
                Queries.describe(run, new Statement.Query(new UnresolvedRelation(List.of(table), new Span(0, 0)))));
    }
}
