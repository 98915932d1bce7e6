package dev.ingot.cli;

import dev.ingot.SqlToken;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/// Tells the line editor whether Enter ends the input, and which word Tab completes.
final class LineParser implements Parser {
    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isComplete(line)) {
            throw new EOFError(-1, cursor, "the statement has no semicolon yet");
        }
        return new Word(line, cursor, line.substring(wordStart(line.substring(0, cursor)), cursor));
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    static boolean isComplete(String text) {
        List<SqlToken> tokens = code(text);
        return ShellCommand.isCommand(text)
                || tokens.isEmpty()
                || tokens.getLast().text().equals(";");
    }

    /// The tokens that are not comments.
    static List<SqlToken> code(String text) {
        return SqlToken.scan(text).stream()
                .filter(token -> token.kind() != SqlToken.Kind.COMMENT)
                .toList();
    }

    /// Where the word starts that ends the text. In an open string, that is all of the string.
    private static int wordStart(String text) {
        if (text.stripLeading().startsWith(".")) {
            return text.lastIndexOf(' ') + 1;
        }
        List<SqlToken> tokens = code(text);
        if (tokens.isEmpty() || tokens.getLast().end() < text.length()) {
            return text.length();
        }
        SqlToken last = tokens.getLast();
        return switch (last.kind()) {
            case KEYWORD, NAME, NUMBER -> last.start();
            case UNCLOSED -> last.text().startsWith("'") ? last.start() + 1 : last.start();
            case STRING, COMMENT, SYMBOL -> text.length();
        };
    }

    /// The word before the cursor. A completion replaces it as it is, with no quoting by the editor.
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
