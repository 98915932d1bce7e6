package dev.ingot.planner.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/// A piece of SQL text as the grammar's lexer sees it, for editors. Its bounds count chars, not code points.
public record Lexeme(Kind kind, int start, int end) {
    public enum Kind {
        KEYWORD,
        NAME,
        NUMBER,
        STRING,
        COMMENT,
        SYMBOL,
        UNCLOSED
    }

    private static final Set<String> QUOTES = Set.of("'", "\"", "`");

    /// All of a text but its white space. It need not be a statement, and nothing is refused.
    public static List<Lexeme> scan(String text) {
        List<Lexeme> lexemes = new ArrayList<>();
        CommentSkippingLexer lexer = new CommentSkippingLexer(CharStreams.fromString(text));
        int codePoints = 0;
        int end = 0;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int start = text.offsetByCodePoints(end, token.getStartIndex() - codePoints);
            addComment(text, end, start, lexemes);
            Kind kind = kindOf(token);
            end = kind == Kind.UNCLOSED
                    ? text.length()
                    : start + token.getText().length();
            lexemes.add(new Lexeme(kind, start, end));
            if (kind == Kind.UNCLOSED) {
                break;
            }
            codePoints = token.getStopIndex() + 1;
        }
        addComment(text, end, text.length(), lexemes);
        return lexemes;
    }

    /// The grammar's keywords, reserved or not, in capitals and in order.
    public static List<String> keywords() {
        return IntStream.rangeClosed(1, SparkSqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SparkSqlLexer.VOCABULARY::getSymbolicName)
                .filter(name -> name != null && scan(name).getFirst().kind() == Kind.KEYWORD)
                .sorted()
                .toList();
    }

    /// What the lexer skipped is white space and comments.
    private static void addComment(String text, int from, int to, List<Lexeme> lexemes) {
        String skipped = text.substring(from, to);
        if (!skipped.isBlank()) {
            int first = to - skipped.stripLeading().length();
            lexemes.add(new Lexeme(Kind.COMMENT, first, first + skipped.strip().length()));
        }
    }

    private static Kind kindOf(Token token) {
        return switch (token.getType()) {
            case SparkSqlLexer.IDENTIFIER, SparkSqlLexer.BACKQUOTED, SparkSqlLexer.DOUBLE_QUOTED -> Kind.NAME;
            case SparkSqlLexer.NUMBER -> Kind.NUMBER;
            case SparkSqlLexer.STRING -> Kind.STRING;
            case SparkSqlLexer.COMMENT_START -> Kind.UNCLOSED;
            case SparkSqlLexer.UNRECOGNIZED -> QUOTES.contains(token.getText()) ? Kind.UNCLOSED : Kind.SYMBOL;
            default -> Character.isLetter(token.getText().charAt(0)) ? Kind.KEYWORD : Kind.SYMBOL;
        };
    }
}
