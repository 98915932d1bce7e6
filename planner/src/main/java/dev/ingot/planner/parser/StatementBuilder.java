package dev.ingot.planner.parser;

import dev.ingot.planner.analyzer.Databases;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.parser.SparkSqlParser.AnalyzeTableContext;
import dev.ingot.planner.parser.SparkSqlParser.CacheTableContext;
import dev.ingot.planner.parser.SparkSqlParser.ColumnDefinitionContext;
import dev.ingot.planner.parser.SparkSqlParser.CopyContext;
import dev.ingot.planner.parser.SparkSqlParser.CreateTableContext;
import dev.ingot.planner.parser.SparkSqlParser.CreateViewContext;
import dev.ingot.planner.parser.SparkSqlParser.DescribeFunctionContext;
import dev.ingot.planner.parser.SparkSqlParser.DescribeRelationContext;
import dev.ingot.planner.parser.SparkSqlParser.DropContext;
import dev.ingot.planner.parser.SparkSqlParser.ExplainContext;
import dev.ingot.planner.parser.SparkSqlParser.IfNotExistsContext;
import dev.ingot.planner.parser.SparkSqlParser.InsertContext;
import dev.ingot.planner.parser.SparkSqlParser.InsertIntoContext;
import dev.ingot.planner.parser.SparkSqlParser.OrReplaceContext;
import dev.ingot.planner.parser.SparkSqlParser.QualifiedNameContext;
import dev.ingot.planner.parser.SparkSqlParser.QueryStatementContext;
import dev.ingot.planner.parser.SparkSqlParser.ResetSettingContext;
import dev.ingot.planner.parser.SparkSqlParser.SetSettingContext;
import dev.ingot.planner.parser.SparkSqlParser.ShowColumnsContext;
import dev.ingot.planner.parser.SparkSqlParser.ShowFunctionsContext;
import dev.ingot.planner.parser.SparkSqlParser.ShowTablesContext;
import dev.ingot.planner.parser.SparkSqlParser.TruncateContext;
import dev.ingot.planner.parser.SparkSqlParser.UncacheTableContext;
import dev.ingot.planner.parser.SparkSqlParser.UseContext;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.statement.Statement.IfExists;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFiles;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/// Builds one statement.
final class StatementBuilder extends SparkSqlBaseVisitor<Statement> {

    private final QueryBuilder queries = new QueryBuilder();

    @Override
    public Statement visitQueryStatement(QueryStatementContext node) {
        Plan query = queries.outermost(node.query());
        return node.query().insertInto() == null
                ? new Statement.Query(query)
                : insert(node.query().insertInto(), query);
    }

    @Override
    public Statement visitExplain(ExplainContext node) {
        Statement.Explain.Mode mode = node.kind == null || node.FORMATTED() != null
                ? Statement.Explain.Mode.SIMPLE
                : Statement.Explain.Mode.valueOf(node.kind.getText().toUpperCase(Locale.ROOT));
        return new Statement.Explain(mode, queries.query(node.query()));
    }

    @Override
    public Statement visitSetSetting(SetSettingContext node) {
        return node.settingText() == null
                ? new Statement.ShowSettings(Optional.empty())
                : new SettingText(node.settingText()).asSet();
    }

    @Override
    public Statement visitResetSetting(ResetSettingContext node) {
        return new Statement.ResetSettings(
                Optional.ofNullable(node.settingText()).map(text -> new SettingText(text).asKey()));
    }

    @Override
    public Statement visitCreateTable(CreateTableContext node) {
        Statement.Name name = name(node.qualifiedName());
        IfExists ifExists = ifExists(node.orReplace(), node.ifNotExists());
        if (node.query() != null) {
            return new Statement.CreateTableAs(name, node.TEMPORARY() != null, ifExists, queries.query(node.query()));
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (ColumnDefinitionContext definition : node.columnDefinition()) {
            ColumnDefinition declared = column(definition);
            Column column = declared.column();
            if (!taken.add(column.name().toLowerCase(Locale.ROOT))) {
                throw new QueryException(
                                SqlState.DUPLICATE_COLUMN, "column \"" + column.name() + "\" is declared twice")
                        .at(Syntax.span(definition.anyName()));
            }
            columns.add(declared);
        }
        return new Statement.CreateTable(name, node.TEMPORARY() != null, ifExists, columns);
    }

    private static ColumnDefinition column(ColumnDefinitionContext node) {
        OptionalInt maxLength = TypeNames.maxLength(node.type());
        return new ColumnDefinition(
                new Column(Syntax.name(node.anyName()), TypeNames.read(node.type())),
                node.NOT() != null,
                maxLength,
                maxLength.isPresent() && Syntax.lowerCaseName(node.type()).startsWith("char"),
                node.comment == null ? null : StringLiterals.read(node.comment));
    }

    @Override
    public Statement visitCreateView(CreateViewContext node) {
        return new Statement.CreateView(
                name(node.qualifiedName()),
                node.TEMPORARY() != null,
                ifExists(node.orReplace(), node.ifNotExists()),
                Syntax.names(node.nameList()),
                node.query() == null ? files(node) : queries.query(node.query()));
    }

    private static Plan files(CreateViewContext node) {
        Span span = Syntax.span(node.format, node);
        Map<String, String> options = FileOptionBuilder.read(node.optionList());
        if (node.fileColumns() != null) {
            Token open = node.fileColumns().start;
            options.put(
                    "schema",
                    open.getInputStream()
                            .getText(Interval.of(
                                    open.getStopIndex() + 1,
                                    node.fileColumns().stop.getStartIndex() - 1)));
        }
        String path = options.remove("path");
        if (path == null) {
            throw Syntax.error("OPTIONS must give a path", span);
        }
        FileLocation location = new FileLocation(path, Optional.of(Syntax.lowerCaseName(node.format)), options);
        return UnresolvedSelect.all(new UnresolvedFiles(location, span), span);
    }

    @Override
    public Statement visitCopy(CopyContext node) {
        return FileOptionBuilder.copy(
                node,
                node.query() == null
                        ? UnresolvedSelect.all(RelationBuilder.named(node.qualifiedName()), Syntax.span(node))
                        : queries.query(node.query()));
    }

    @Override
    public Statement visitInsert(InsertContext node) {
        return insert(node.insertInto(), queries.query(node.query()));
    }

    private static Statement insert(InsertIntoContext node, Plan query) {
        return new Statement.Insert(
                name(node.qualifiedName()),
                Syntax.names(node.nameList()),
                node.NAME() != null,
                node.OVERWRITE() != null,
                query);
    }

    @Override
    public Statement visitTruncate(TruncateContext node) {
        return new Statement.Truncate(name(node.qualifiedName()));
    }

    @Override
    public Statement visitShowTables(ShowTablesContext node) {
        checkDatabase(node.database);
        return new Statement.ShowTables(
                node.VIEWS() != null, Optional.ofNullable(node.pattern).map(StringLiterals::read));
    }

    @Override
    public Statement visitShowFunctions(ShowFunctionsContext node) {
        return new Statement.ShowFunctions(Optional.ofNullable(node.pattern)
                .map(StringLiterals::read)
                .or(() -> Optional.ofNullable(node.name()).map(Syntax::name)));
    }

    @Override
    public Statement visitDescribeFunction(DescribeFunctionContext node) {
        return new Statement.DescribeFunction(
                node.function.getType() == SparkSqlLexer.STRING
                        ? StringLiterals.read(node.function)
                        : node.function.getText().replace("`", ""));
    }

    @Override
    public Statement visitShowColumns(ShowColumnsContext node) {
        checkDatabase(node.database);
        return new Statement.Describe(RelationBuilder.named(node.table), true);
    }

    @Override
    public Statement visitDescribeRelation(DescribeRelationContext node) {
        Plan relation = node.query() != null
                ? queries.query(node.query())
                : node.STRING() != null
                        ? RelationBuilder.files(node.STRING().getSymbol(), Map.of())
                        : RelationBuilder.named(node.qualifiedName());
        return new Statement.Describe(relation, false);
    }

    @Override
    public Statement visitUse(UseContext node) {
        checkDatabase(node.database);
        return new Statement.UseDefault();
    }

    private static void checkDatabase(@Nullable QualifiedNameContext node) {
        if (node != null) {
            checkDatabase(Syntax.parts(node), Syntax.span(node));
        }
    }

    private static void checkDatabase(List<String> parts, Span span) {
        if (!Databases.isDefault(parts)) {
            throw QueryException.unsupported("a database other than " + Databases.DEFAULT)
                    .at(span);
        }
    }

    @Override
    public Statement visitDrop(DropContext node) {
        Statement.Name name = name(node.qualifiedName());
        boolean ifExists = node.ifExists() != null;
        return node.VIEW() == null ? new Statement.DropTable(name, ifExists) : new Statement.DropView(name, ifExists);
    }

    @Override
    public Statement visitCacheTable(CacheTableContext node) {
        return new Statement.CacheTable(
                name(node.qualifiedName()), Optional.ofNullable(node.query()).map(queries::query));
    }

    @Override
    public Statement visitUncacheTable(UncacheTableContext node) {
        return new Statement.UncacheTable(name(node.qualifiedName()), node.ifExists() != null);
    }

    @Override
    public Statement visitAnalyzeTable(AnalyzeTableContext node) {
        Plan table = RelationBuilder.named(node.qualifiedName());
        if (node.statisticsScope() == null
                || node.statisticsScope().qualifiedName().isEmpty()) {
            return new Statement.AnalyzeTable(table);
        }
        return new Statement.AnalyzeTable(UnresolvedSelect.all(table, Syntax.span(node))
                .withItems(Lists.map(
                        node.statisticsScope().qualifiedName(),
                        column -> new UnresolvedSelect.Item(ExpressionBuilder.column(column), null))));
    }

    private static Statement.Name name(QualifiedNameContext node) {
        List<String> parts = Syntax.parts(node);
        checkDatabase(parts.subList(0, parts.size() - 1), Syntax.span(node));
        return new Statement.Name(parts.getLast(), parts.size() > 1, Syntax.span(node));
    }

    private static IfExists ifExists(@Nullable OrReplaceContext orReplace, @Nullable IfNotExistsContext ifNotExists) {
        if (ifNotExists == null) {
            return orReplace == null ? IfExists.FAIL : IfExists.REPLACE;
        }
        if (orReplace != null) {
            throw Syntax.error("OR REPLACE and IF NOT EXISTS exclude each other", Syntax.span(ifNotExists));
        }
        return IfExists.SKIP;
    }
}
