package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanSize;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.RuleBatch;
import dev.ingot.planner.rule.RuleExecutor;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.DeepStack;
import dev.ingot.runtime.type.Column;
import java.util.List;

/// Resolves the plans of one statement against a catalog.
///
/// What it gives has no aliases or hints, spells out every cast, and names its columns as Spark does.
public final class Analyzer {
    static final RuleExecutor RULES = new RuleExecutor(List.of(
            RuleBatch.once("Hints", new ResolveJoinStrategyHints()),
            RuleBatch.once("Time windows", new TimeWindowing()),
            RuleBatch.once(
                    "Resolution",
                    new ResolveWithCte(),
                    new ResolveRelations(),
                    new ResolveTableValuedFunctions(),
                    new ResolveInlineTables(),
                    new ResolveSubqueryColumnAliases(),
                    new AttachJoinHint(),
                    new ResolveLateralJoin(),
                    new ResolveNaturalAndUsingJoin(),
                    new ResolveJoinCondition(),
                    new ResolveFilter(),
                    new ResolveLimit(),
                    new WidenSetOperationTypes(),
                    new ResolvePivot(),
                    new ResolveUnpivot(),
                    new ResolveGenerate(),
                    new ExpandStar(),
                    new ResolveGeneratorItems(),
                    new ResolveReferences(),
                    new GlobalAggregates(),
                    new ResolveAggregateFunctions(),
                    new ExtractGenerator(),
                    new ExtractWindowExpressions(),
                    new ResolveSortReferences()),
            RuleBatch.once("Cleanup", new CheckAnalysis())));

    private final Environment environment;

    public Analyzer(Catalog catalog, PlannerContext context) {
        this.environment = new Environment(new Analysis(catalog, context));
    }

    /// Resolves a query.
    ///
    /// @throws QueryException if a name is unknown or ambiguous, types do not fit, or an aggregate is misplaced
    public Plan analyze(Plan query) {
        return analyze(query, environment);
    }

    /// The query of an INSERT, with exactly the table's columns. Those that the statement leaves out are NULL.
    public Plan analyzeInsert(Statement.Insert insert, List<ColumnDefinition> tableColumns) {
        return new TableOutputResolver(environment, insert, tableColumns).resolve(analyze(insert.query()));
    }

    /// Checks a view's query, and fixes its columns. A view that would read itself, through any others, is refused.
    ///
    /// @param columnNames new names for the query's columns; empty to keep them
    public CatalogEntry.View defineView(Statement.Name name, List<String> columnNames, Plan query) {
        Plan analyzed = analyze(query, environment.insideView(name.text()));
        try {
            return Views.define(name.text(), columnNames, query, analyzed.output());
        } catch (QueryException e) {
            throw e.at(name.span());
        }
    }

    /// The columns of a table that is to hold an analyzed query's rows.
    ///
    /// @throws QueryException if two have the same name
    public static List<Column> tableColumns(Plan analyzed) {
        return Views.columns(Lists.map(analyzed.output(), Attribute::name), analyzed.output());
    }

    private static Plan analyze(Plan query, Environment environment) {
        return DeepStack.guard(() -> {
            environment.analysis().admit(query);
            Plan analyzed = environment.analyze(query);
            if (analyzed.output().isEmpty()) {
                throw QueryException.unsupported("a result without columns");
            }
            PlanSize.check(analyzed);
            return environment.analysis().padding().apply(analyzed, environment);
        });
    }
}
