package dev.ingot.planner.parser;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.Vocabulary;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/// Puts the parser's failure into the user's terms.
final class SyntaxErrors {
    private static final SqlState EMPTY_STATEMENT = new SqlState("42617");
    private static final int MOST_EXPECTED_TOKENS_TO_LIST = 3;
    private static final Vocabulary VOCABULARY = SparkSqlLexer.VOCABULARY;
    private static final List<String> CLAUSE_WORDS = List.of(
            "SELECT",
            "DISTINCT",
            "FROM",
            "WHERE",
            "GROUP",
            "HAVING",
            "ORDER",
            "LIMIT",
            "OFFSET",
            "JOIN",
            "UNION",
            "BETWEEN",
            "CREATE",
            "INSERT",
            "EXPLAIN",
            "TABLE",
            "VALUES");

    private SyntaxErrors() {}

    static QueryException explain(List<Token> tokens, RecognitionException failure) {
        if (tokens.size() == 1) {
            return new QueryException(EMPTY_STATEMENT, "the statement is empty");
        }
        Token last = tokens.get(tokens.size() - 2);
        if (last.getType() == SparkSqlLexer.COMMENT_START) {
            return Syntax.error("this comment is never closed", Syntax.span(last))
                    .withHint("comments nest, so each /* needs a */ of its own");
        }
        Token culprit = failure.getOffendingToken();
        return UnsupportedSyntax.near(tokens, culprit).orElseGet(() -> {
            String place = culprit.getType() == Token.EOF ? "end of input" : "or near \"" + culprit.getText() + "\"";
            QueryException error = Syntax.error("syntax error at " + place, Syntax.span(culprit));
            return unclosedQuote(culprit)
                    .or(() -> misspelledKeyword(tokens, culprit))
                    .or(() -> expectation(failure.getExpectedTokens()))
                    .map(error::withHint)
                    .orElse(error);
        });
    }

    private static Optional<String> unclosedQuote(Token culprit) {
        return Optional.of(culprit.getText())
                .filter(List.of("'", "\"", "`")::contains)
                .map(_ -> "this quote is never closed");
    }

    /// A misspelled keyword often passes for an alias, so that parsing stops one token later.
    private static Optional<String> misspelledKeyword(List<Token> tokens, Token culprit) {
        int index = culprit.getTokenIndex();
        return tokens.subList(Math.max(0, index - 1), index + 1).stream()
                .filter(token -> token.getType() == SparkSqlLexer.IDENTIFIER
                        && token.getText().length() > 3)
                .flatMap(token -> Spelling.suggest(token.getText(), CLAUSE_WORDS).stream())
                .findFirst();
    }

    private static Optional<String> expectation(@Nullable IntervalSet expected) {
        if (expected == null || expected.size() > MOST_EXPECTED_TOKENS_TO_LIST || expected.contains(Token.EOF)) {
            return Optional.empty();
        }
        return Optional.of("expected " + String.join(" or ", Lists.map(expected.toList(), VOCABULARY::getDisplayName)));
    }
}
