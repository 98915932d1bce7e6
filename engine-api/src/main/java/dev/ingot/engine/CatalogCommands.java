package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.analyzer.Analyzer;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.statement.Statement.IfExists;
import dev.ingot.planner.statement.Statement.Name;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.runtime.arrow.ArrowSource;
import dev.ingot.runtime.table.LoadedTable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/// The commands that change tables and views. Each takes effect whole or not at all.
final class CatalogCommands {
    private final Run run;
    private final SessionState session;
    private final TableLoader loader;

    CatalogCommands(Run run) {
        this.run = run;
        session = run.session();
        loader = new TableLoader(run);
    }

    Outcome createTable(Statement.CreateTable create) {
        Relation table = new Relation.Table(
                create.name().text(),
                loader.empty(Lists.map(create.columns(), ColumnDefinition::column)),
                create.columns());
        create(create.temporary(), create.name(), create.ifExists(), table);
        return Outcome.NOTHING;
    }

    Outcome createTableAs(Statement.CreateTableAs create) {
        // Saves running the query in vain. The name is looked at again when the table goes in.
        Relation existing = namespace(create.temporary()).peek(create.name().text());
        if (!mayCreate(create.name(), create.ifExists(), existing, true)) {
            return Outcome.NOTHING;
        }
        LoadedTable rows = load(run.plan(create.query(), run.openCatalog()));
        Relation table = new Relation.Table(create.name().text(), rows, ColumnDefinition.unconstrained(rows.columns()));
        create(create.temporary(), create.name(), create.ifExists(), table);
        return Outcome.stored(rows.maxRows());
    }

    /// If another statement changes the table meanwhile, neither's rows are lost. The query runs again only if it read
    /// the table or the columns are others now, so that a stream of short inserts does not starve a long one.
    Outcome insert(Statement.Insert insert) {
        while (true) {
            Relation.Table target = table(insert.table(), run.openCatalog());
            StatementCatalog inputs = run.openCatalog();
            List<ColumnDefinition> columns = target.columns();
            QueryPlans plans =
                    QueryPlans.ofInsert(insert, columns, inputs, run.settings().planner());
            LoadedTable added = loader.load(plans, target.rows().columns());
            requireNoNulls(target, added);

            boolean readsTarget = inputs.namesRead().contains(target.name());
            do {
                if (add(insert, target, added)) {
                    return Outcome.stored(added.maxRows());
                }
                target = table(insert.table(), run.openCatalog());
            } while (!readsTarget && target.columns().equals(columns));
        }
    }

    private static void requireNoNulls(Relation.Table target, LoadedTable added) {
        for (int column = 0; column < target.columns().size(); column++) {
            ColumnDefinition definition = target.columns().get(column);
            if (definition.notNull()
                    && added.maxRows() > 0
                    && added.format(column).guarantees().nullable()) {
                throw EngineErrors.nullNotAllowed(
                        target.name(), definition.column().name());
            }
        }
    }

    /// Says whether the table was still the current one. If not, what was made for it is freed at once.
    private boolean add(Statement.Insert insert, Relation.Table target, LoadedTable added) {
        return run.part(part -> {
            LoadedTable rows = insert.overwrite() ? added : new TableLoader(part).append(target.rows(), added);
            return session.namespaceOf(target.name())
                    .replace(target, new Relation.Table(target.name(), rows, target.columns()));
        });
    }

    Outcome truncate(Name name) {
        while (true) {
            Relation.Table table = table(name, run.openCatalog());
            Relation empty =
                    new Relation.Table(table.name(), loader.empty(table.rows().columns()), table.columns());
            if (session.namespaceOf(table.name()).replace(table, empty)) {
                return Outcome.NOTHING;
            }
        }
    }

    Outcome createView(Statement.CreateView create) {
        StatementCatalog catalog = run.openCatalog();
        CatalogEntry.View definition =
                run.analyzer(catalog).defineView(create.name(), create.columns(), create.query());
        Set<String> reads = catalog.namesRead();
        for (String input : reads) {
            if (!create.temporary() && session.isTemporary(input)) {
                throw EngineErrors.readsTemporary(create.name(), input);
            }
        }
        Relation view = new Relation.View(create.name().text(), definition, reads);
        create(create.temporary(), create.name(), create.ifExists(), view);
        return Outcome.NOTHING;
    }

    Outcome register(String name, List<VectorSchemaRoot> batches, DictionaryProvider dictionaries) {
        try (ArrowSource source = ArrowSource.of(
                batches, dictionaries, run.resources(), session.engine().newAllocator())) {
            session.temporaryViews().update(name, _ -> new Relation.Registered(name, source));
        }
        return Outcome.NOTHING;
    }

    Outcome drop(Name name, boolean ifExists, boolean view) {
        boolean temporary = !name.inDatabase() && session.isTemporary(name.text());
        Collection<String> names = run.openCatalog().names();
        namespace(temporary).update(name.text(), found -> {
            if (found == null && !ifExists) {
                throw EngineErrors.unknownRelation(name, names);
            }
            // As in Spark, DROP TABLE also drops a temporary view.
            if (found != null && (found instanceof Relation.Table ? view : !view && !temporary)) {
                throw EngineErrors.wrongKind(name, found);
            }
            return null;
        });
        return Outcome.NOTHING;
    }

    Outcome cache(Statement.CacheTable cache) {
        Name name = cache.name();
        StatementCatalog catalog = run.openCatalog();
        if (cache.query().isPresent()) {
            CatalogEntry.View definition = run.analyzer(catalog)
                    .defineView(name, List.of(), cache.query().get());
            Relation view = new Relation.View(name.text(), definition, catalog.namesRead());
            LoadedTable rows = load(run.plan(cache.query().get(), catalog));
            create(true, name, IfExists.FAIL, new Relation.Cached(view, rows, catalog.inputs()));
            return Outcome.NOTHING;
        }
        QueryPlans plans = run.plan(new UnresolvedRelation(List.of(name.text()), name.span()), catalog);
        // Analysis comes first because it drops a cache that is out of date.
        plans.analyzed();
        Relation view = existing(name, catalog);
        if (view instanceof Relation.View || view instanceof Relation.Registered || view instanceof Relation.Provided) {
            session.namespaceOf(name.text()).replace(view, new Relation.Cached(view, load(plans), catalog.inputs()));
        }
        return Outcome.NOTHING;
    }

    Outcome uncache(Statement.UncacheTable uncache) {
        StatementCatalog catalog = run.openCatalog();
        if (!uncache.ifExists() || catalog.relation(uncache.name().text()) != null) {
            Relation relation = existing(uncache.name(), catalog);
            session.namespaceOf(relation.name()).replace(relation, relation.uncached());
        }
        return Outcome.NOTHING;
    }

    /// Measures the files that a view reads. Rows in memory got their statistics as they arrived.
    Outcome analyze(Plan query) {
        StatementCatalog catalog = run.openCatalog();
        run.analyzer(catalog).analyze(query);
        FileStatistics statistics = session.engine().fileStatistics();
        catalog.files().forEach((location, source) -> statistics.measure(location, source, run.resources()));
        return Outcome.NOTHING;
    }

    private LoadedTable load(QueryPlans plans) {
        return loader.load(plans, Analyzer.tableColumns(plans.analyzed()));
    }

    private void create(boolean temporary, Name name, IfExists ifExists, Relation relation) {
        boolean table = relation instanceof Relation.Table;
        namespace(temporary).update(name.text(), found -> mayCreate(name, ifExists, found, table) ? relation : found);
    }

    private static boolean mayCreate(Name name, IfExists ifExists, @Nullable Relation found, boolean table) {
        if (found == null || ifExists == IfExists.SKIP) {
            return found == null;
        }
        if (ifExists == IfExists.FAIL) {
            throw EngineErrors.alreadyExists(name);
        }
        if (found instanceof Relation.Table != table) {
            throw EngineErrors.wrongKind(name, found);
        }
        return true;
    }

    private Namespace namespace(boolean temporary) {
        return temporary ? session.temporaryViews() : session.engine().relations();
    }

    private static Relation.Table table(Name name, StatementCatalog catalog) {
        Relation relation = existing(name, catalog);
        if (relation instanceof Relation.Table table) {
            return table;
        }
        throw EngineErrors.wrongKind(name, relation);
    }

    private static Relation existing(Name name, StatementCatalog catalog) {
        Relation relation = name.inDatabase() && !catalog.reaches(name.text()) ? null : catalog.relation(name.text());
        if (relation == null) {
            throw EngineErrors.unknownRelation(name, catalog.names());
        }
        return relation;
    }
}
