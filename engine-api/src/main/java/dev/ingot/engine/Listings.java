package dev.ingot.engine;

import dev.ingot.planner.analyzer.Databases;
import dev.ingot.planner.analyzer.FunctionCatalog;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.planner.unresolved.UnresolvedSource;
import dev.ingot.runtime.function.FunctionSummary;
import dev.ingot.runtime.table.ValuesSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Answers SHOW and DESCRIBE, each as a query of constants with Spark's columns.
record Listings(Run run) {

    Plan tables(Statement.ShowTables show) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (boolean temporary : List.of(false, true)) {
            Namespace namespace = temporary
                    ? run.session().temporaryViews()
                    : run.session().engine().relations();
            namespace.names().stream()
                    .filter(name -> !show.onlyViews() || !(namespace.peek(name) instanceof Relation.Table))
                    .filter(name -> show.pattern().isEmpty()
                            || matches(name, show.pattern().get()))
                    .sorted(String.CASE_INSENSITIVE_ORDER)
                    .forEach(name -> rows.add(List.of(temporary ? "" : Databases.DEFAULT, name, temporary)));
        }
        return constants(
                List.of(
                        text("namespace"),
                        text(show.onlyViews() ? "viewName" : "tableName"),
                        new Column("isTemporary", Primitive.BOOLEAN)),
                rows);
    }

    Plan columns(Statement.Describe describe) {
        List<ColumnDefinition> columns = definitions(describe.relation());
        if (describe.onlyNames()) {
            return constants(
                    List.of(text("col_name")),
                    Lists.map(columns, column -> List.of(column.column().name())));
        }
        return constants(
                List.of(text("col_name"), text("data_type"), text("comment")),
                Lists.map(
                        columns, column -> Arrays.asList(column.column().name(), column.typeName(), column.comment())));
    }

    Plan functions(Statement.ShowFunctions show) {
        List<String> names = Stream.concat(
                        FunctionCatalog.names().stream(), run.extensions().routines().keySet().stream())
                .sorted()
                .toList();
        return lines(
                "function",
                Lists.filter(
                        names,
                        name -> show.pattern().isEmpty()
                                || matches(name, show.pattern().get())));
    }

    Plan function(String name) {
        if (run.extensions().routines().containsKey(Namespace.key(name))) {
            return lines(
                    "function_desc",
                    List.of("Function: " + Namespace.key(name), "Written in Java, and registered in this session."));
        }
        List<FunctionSummary> meanings = FunctionCatalog.describe(name);
        List<String> lines =
                new ArrayList<>(List.of("Function: " + meanings.getFirst().name()));
        for (FunctionSummary meaning : meanings) {
            meaning.signatures().forEach(signature -> lines.add("Usage: " + meaning.name() + signature));
            lines.add(meaning.description());
        }
        return lines("function_desc", lines);
    }

    private static Plan lines(String column, List<String> lines) {
        return constants(List.of(text(column)), Lists.map(lines, line -> List.of(line)));
    }

    private List<ColumnDefinition> definitions(Plan relation) {
        StatementCatalog catalog = run.openCatalog();
        List<Attribute> output = run.analyzer(catalog).analyze(relation).output();
        return relation instanceof UnresolvedRelation named
                        && catalog.files().isEmpty()
                        && catalog.relation(named.parts().getLast()) instanceof Relation.Table table
                ? table.columns()
                : ColumnDefinition.unconstrained(Lists.map(output, column -> new Column(column.name(), column.type())));
    }

    /// In Spark's patterns, `*` is any text and `|` separates alternatives.
    private static boolean matches(String name, String pattern) {
        return Arrays.stream(pattern.strip().split("\\|", -1))
                .anyMatch(choice -> name.matches(Arrays.stream(choice.split("\\*", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*", "(?iu)", ""))));
    }

    private static Plan constants(List<Column> columns, List<List<@Nullable Object>> rows) {
        return new UnresolvedSource("listing", new ValuesSource(columns, rows));
    }

    private static Column text(String name) {
        return new Column(name, Primitive.STRING);
    }
}
