package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parameter.Markers;
import dev.ingot.planner.parser.SparkSqlParser.StatementContext;
import dev.ingot.planner.statement.Statement;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.DeepStack;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.antlr.v4.runtime.tree.Trees;

/// Parses Spark SQL. Any thread may call it.
public final class SqlParser {
    private SqlParser() {}

    /// Parses one statement, in which double quotes enclose names.
    public static Statement parse(String sql) {
        return parse(sql, true);
    }

    /// Parses one statement.
    ///
    /// @param doubleQuotedIdentifiers whether double quotes enclose a name rather than a string
    /// @throws QueryException if the text is not one statement, or uses syntax that is not supported
    public static Statement parse(String sql, boolean doubleQuotedIdentifiers) {
        return read(sql, doubleQuotedIdentifiers, new StatementBuilder()::visit);
    }

    /// Reads an interval such as `1 day 2 hours`.
    public static Literal parseInterval(String text, Span span) {
        return IntervalLiterals.ofText(text, span);
    }

    /// The parameters of one statement.
    public static Markers markers(String sql, boolean doubleQuotedIdentifiers) {
        if (sql.indexOf('?') < 0 && sql.indexOf(':') < 0) {
            return Markers.NONE;
        }
        return read(
                sql,
                doubleQuotedIdentifiers,
                tree -> new Markers(Trees.findAllRuleNodes(tree, SparkSqlParser.RULE_marker).stream()
                        .map(node -> ExpressionBuilder.marker((SparkSqlParser.MarkerContext) node))
                        .toList()));
    }

    private static <T> T read(String sql, boolean doubleQuotedIdentifiers, Function<StatementContext, T> reader) {
        CommonTokenStream tokens = StatementTokens.of(sql);
        if (!doubleQuotedIdentifiers) {
            for (Token token : tokens.getTokens()) {
                if (token.getType() == SparkSqlLexer.DOUBLE_QUOTED) {
                    ((CommonToken) token).setType(SparkSqlLexer.STRING);
                }
            }
        }
        return DeepStack.guard(() -> reader.apply(parseTree(tokens)));
    }

    /// Parses a type, or the fields of a struct as in `a INT, b STRING`.
    ///
    /// @throws QueryException if the text is neither
    public static DataType parseSchema(String schema) {
        for (String text : List.of(schema, "STRUCT<" + schema + " >")) {
            CommonTokenStream tokens = StatementTokens.of(text);
            try {
                SparkSqlParser.TypeContext type = new BoundedParser(tokens, PredictionMode.LL).type();
                if (tokens.LA(1) == Token.EOF) {
                    return TypeNames.read(type);
                }
            } catch (ParseCancellationException _) {
                // The other reading may fit.
            }
        }
        throw new QueryException(SqlState.SYNTAX_ERROR, Errors.quote(schema) + " is not a type or a list of fields");
    }

    /// Where the statements of a script lie, between the semicolons outside quotes and comments. Empty ones are left
    /// out.
    public static List<Span> locateStatements(String script) {
        List<Span> statements = new ArrayList<>();
        Span statement = null;
        CommentSkippingLexer lexer = new CommentSkippingLexer(CharStreams.fromString(script));
        Token token;
        do {
            token = lexer.nextToken();
            if (token.getType() != Token.EOF && !token.getText().equals(";")) {
                statement = new Span(
                        statement == null ? token.getStartIndex() : statement.start(), token.getStopIndex() + 1);
            } else if (statement != null) {
                statements.add(statement);
                statement = null;
            }
        } while (token.getType() != Token.EOF);
        return statements;
    }

    /// SLL prediction is much the faster, and whatever it accepts is right. Only its refusals need a second opinion.
    private static StatementContext parseTree(CommonTokenStream tokens) {
        try {
            return new BoundedParser(tokens, PredictionMode.SLL)
                    .singleStatement()
                    .statement();
        } catch (ParseCancellationException _) {
            tokens.seek(0);
        }
        try {
            return new BoundedParser(tokens, PredictionMode.LL)
                    .singleStatement()
                    .statement();
        } catch (ParseCancellationException e) {
            throw SyntaxErrors.explain(tokens.getTokens(), (RecognitionException) Objects.requireNonNull(e.getCause()));
        }
    }
}
