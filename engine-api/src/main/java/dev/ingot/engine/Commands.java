package dev.ingot.engine;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;

/// Carries out each kind of statement.
public final class Commands {
    private Commands() {}

    /// Runs a statement, whose result takes its batches from `allocator`.
    public static Outcome run(Run run, Statement statement, BufferAllocator allocator) {
        SessionState session = run.session();
        CatalogCommands catalog = new CatalogCommands(run);
        return switch (statement) {
            case Statement.Query(Plan plan) -> query(run, plan, allocator);
            case Statement.Explain explain ->
                Outcome.text(List.of("plan"), List.of(List.of(Explanations.of(run, explain))), allocator);
            case Statement.SetSetting(String key, String value) -> {
                session.request(key, value);
                yield Outcome.NOTHING;
            }
            case Statement.ResetSettings(var key) -> {
                key.map(Setting::named).ifPresentOrElse(session::reset, session::resetAll);
                yield Outcome.NOTHING;
            }
            case Statement.ShowSettings(var key) ->
                Outcome.text(
                        List.of("key", "value"),
                        key.map(Commands::only).orElse(Setting.ALL).stream()
                                .map(setting -> List.of(key.orElse(setting.key()), session.show(setting)))
                                .toList(),
                        allocator);
            case Statement.CreateTable create -> catalog.createTable(create);
            case Statement.CreateTableAs create -> catalog.createTableAs(create);
            case Statement.CopyTo copy -> new FileStatements(run).copy(copy, allocator);
            case Statement.Insert insert -> catalog.insert(insert);
            case Statement.Truncate(var table) -> catalog.truncate(table);
            case Statement.ShowTables show -> query(run, new Listings(run).tables(show), allocator);
            case Statement.Describe describe -> query(run, new Listings(run).columns(describe), allocator);
            case Statement.ShowFunctions show -> query(run, new Listings(run).functions(show), allocator);
            case Statement.DescribeFunction(String name) -> query(run, new Listings(run).function(name), allocator);
            case Statement.UseDefault _ -> Outcome.NOTHING;
            case Statement.CreateView create -> catalog.createView(create);
            case Statement.DropTable(var name, boolean ifExists) -> catalog.drop(name, ifExists, false);
            case Statement.DropView(var name, boolean ifExists) -> catalog.drop(name, ifExists, true);
            case Statement.CacheTable cache -> catalog.cache(cache);
            case Statement.UncacheTable uncache -> catalog.uncache(uncache);
            case Statement.AnalyzeTable(Plan query) -> catalog.analyze(query);
        };
    }

    private static Outcome query(Run run, Plan plan, BufferAllocator allocator) {
        return Queries.start(run, run.plan(plan, run.openCatalog()), allocator);
    }

    private static List<Setting<?>> only(String key) {
        return List.of(Setting.named(key));
    }
}
