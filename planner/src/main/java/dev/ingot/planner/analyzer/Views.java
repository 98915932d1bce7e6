package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.CatalogEntry;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Makes views, and puts a view's query in the place of its name.
final class Views {
    private Views() {}

    static CatalogEntry.View define(String name, List<String> columnNames, Plan query, List<Attribute> output) {
        if (!columnNames.isEmpty() && columnNames.size() != output.size()) {
            throw new QueryException(
                    AnalysisErrors.COLUMN_LIST_MISMATCH,
                    "view \"" + name + "\" names " + columnNames.size() + " columns, but its query has "
                            + output.size());
        }
        List<String> queryColumns = Lists.map(output, Attribute::name);
        return new CatalogEntry.View(
                name, query, queryColumns, columns(columnNames.isEmpty() ? queryColumns : columnNames, output));
    }

    static List<Column> columns(List<String> names, List<Attribute> output) {
        Set<String> taken = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            if (!taken.add(NameMatching.ANY_CASE.key(name))) {
                throw AnalysisErrors.duplicateColumn(name).withHint("give one of them another name with AS");
            }
            columns.add(new Column(name, output.get(columns.size()).type()));
        }
        return columns;
    }

    /// An error inside a view has its place in another text, so it is shown at the view's name instead.
    static Plan expand(CatalogEntry.View view, Span use, Environment environment) {
        try {
            environment.analysis().admit(view.query());
            return withViewColumns(view, environment.insideView(view.name()).analyze(view.query()), environment);
        } catch (QueryException e) {
            String reason =
                    environment.views().isEmpty() ? "in view \"" + view.name() + "\": " + e.reason() : e.reason();
            QueryException moved = new QueryException(e.state(), reason, e).at(use);
            throw e.hint().map(moved::withHint).orElse(moved);
        }
    }

    /// The tables below may have been replaced since, so the columns are found by name and cast to their old types.
    private static Plan withViewColumns(CatalogEntry.View view, Plan query, Environment environment) {
        if (view.columns().equals(Lists.map(query.output(), column -> new Column(column.name(), column.type())))
                && view.queryColumns().equals(Lists.map(query.output(), Attribute::name))) {
            return query;
        }
        List<Attribute> unused = new ArrayList<>(query.output());
        List<Assignment> columns = new ArrayList<>();
        for (Column column : view.columns()) {
            String wanted = view.queryColumns().get(columns.size());
            Attribute found = unused.stream()
                    .filter(candidate -> candidate.name().equalsIgnoreCase(wanted))
                    .findFirst()
                    .orElseThrow(() -> new QueryException(
                            AnalysisErrors.VIEW_SCHEMA_CHANGED, "its query no longer has a column \"" + wanted + "\""));
            unused.remove(found);
            columns.add(new Assignment(
                    environment.fresh(column.name(), column.type()),
                    environment.coercion().cast(found, column.type())));
        }
        return new Project(query, columns);
    }
}
