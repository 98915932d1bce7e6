package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.RangeSource;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// Analyzes statements against tables that have columns and no rows.
final class AnalysisSession implements Catalog {
    private final Map<String, CatalogEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<FileLocation> opened = new ArrayList<>();
    private final PlannerSettings settings;

    AnalysisSession(PlannerSettings settings, String script) {
        this.settings = settings;
        Arrays.stream(script.split(";", -1)).filter(sql -> !sql.isBlank()).forEach(this::run);
    }

    AnalysisSession(String script) {
        this(PlannerSettings.DEFAULT, script);
    }

    Plan plan(String sql) {
        return run(sql).orElseThrow();
    }

    /// The columns of a query, as Spark's golden files give them.
    String schema(String sql) {
        return schemaOf(plan(sql));
    }

    static String schemaOf(Plan plan) {
        return plan.output().stream()
                .map(column -> column.name() + ":" + column.type().compactName())
                .collect(Collectors.joining(",", "struct<", ">"));
    }

    /// The analyzed plan of a query or an INSERT. Other statements change the catalog and give none.
    Optional<Plan> run(String sql) {
        Analyzer analyzer = new Analyzer(this, new PlannerContext(settings));
        switch (SqlParser.parse(sql, settings.doubleQuotedIdentifiers())) {
            case Statement.Query query -> {
                return Optional.of(analyzer.analyze(query.plan()));
            }
            case Statement.Insert insert -> {
                if (entries.get(insert.table().text()) instanceof CatalogEntry.Table table) {
                    return Optional.of(analyzer.analyzeInsert(
                            insert,
                            ColumnDefinition.unconstrained(table.source().columns())));
                }
            }
            case Statement.CreateTable table ->
                addTable(table.name(), Lists.map(table.columns(), ColumnDefinition::column));
            case Statement.CreateTableAs table ->
                addTable(table.name(), Analyzer.tableColumns(analyzer.analyze(table.query())));
            case Statement.CreateView view ->
                entries.put(view.name().text(), analyzer.defineView(view.name(), view.columns(), view.query()));
            case Statement.DropTable table -> entries.remove(table.name().text());
            case Statement.DropView view -> entries.remove(view.name().text());
            default -> throw QueryException.unsupported("in this test, that statement");
        }
        return Optional.empty();
    }

    List<FileLocation> opened() {
        return opened;
    }

    @Override
    public Optional<CatalogEntry> find(String name) {
        return Optional.ofNullable(entries.get(name));
    }

    @Override
    public Collection<String> names() {
        return entries.keySet();
    }

    @Override
    public boolean isFileFormat(String name) {
        return name.equals("parquet");
    }

    @Override
    public TableSource open(FileLocation location) {
        opened.add(location);
        return new RangeSource(0, 0, 1);
    }

    private void addTable(Statement.Name name, List<Column> columns) {
        entries.put(name.text(), new CatalogEntry.Table(new ValuesSource(columns, List.of())));
    }
}
