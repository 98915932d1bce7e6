package dev.ingot.planner.parser;

import dev.ingot.runtime.error.StatedLimit;
import dev.ingot.runtime.exec.Cancellation;
import java.util.Objects;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;

/// All the tokens of one statement, which is refused before it is parsed if it is too long or has too many brackets.
final class StatementTokens extends CommonTokenStream {
    private StatementTokens(String sql) {
        super(new CommentSkippingLexer(CharStreams.fromString(sql)));
    }

    static StatementTokens of(String sql) {
        StatedLimit.CHARACTERS.check(sql.length());
        StatementTokens tokens = new StatementTokens(sql);
        int brackets = 0;
        for (int index = 0; tokens.fetch(1) > 0; index++) {
            StatedLimit.TOKENS.check(index);
            Token token = tokens.get(index);
            brackets += nestingChange(token);
            if (brackets > StatedLimit.BRACKETS.most()) {
                throw StatedLimit.BRACKETS.exceeded().at(Syntax.span(token));
            }
            // The parser's look ahead recurses as well.
            Nesting.check(2 * brackets, token);
        }
        tokens.seek(0);
        return tokens;
    }

    private static int nestingChange(Token token) {
        return switch (Objects.requireNonNullElse(SparkSqlLexer.VOCABULARY.getLiteralName(token.getType()), "")) {
            case "'('", "'['" -> 1;
            case "')'", "']'" -> -1;
            default -> 0;
        };
    }

    /// The parser may look ahead over the same tokens many times.
    @Override
    public void consume() {
        Cancellation.poll();
        super.consume();
    }
}
