package dev.ingot.planner.parser;

import dev.ingot.runtime.exec.Cancellation;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.Token;

/// The generated lexer, made to skip `/* ... */`. Those nest, and a token rule cannot insist that each one is closed.
final class CommentSkippingLexer extends SparkSqlLexer {
    CommentSkippingLexer(CharStream text) {
        super(text);
    }

    /// A comment that is never closed leaves its opening as the last token, for the parser to report.
    @Override
    public Token nextToken() {
        Cancellation.poll();
        Token token = super.nextToken();
        while (token.getType() == COMMENT_START && skipToEndOfComment()) {
            token = super.nextToken();
        }
        return token;
    }

    private boolean skipToEndOfComment() {
        int depth = 1;
        while (depth > 0 && _input.LA(1) != CharStream.EOF) {
            boolean opens = isAt('/', '*') && _input.LA(3) != '+';
            if (opens || isAt('*', '/')) {
                depth += opens ? 1 : -1;
                _input.consume();
            }
            _input.consume();
        }
        return depth == 0;
    }

    private boolean isAt(char first, char second) {
        return _input.LA(1) == first && _input.LA(2) == second;
    }
}
