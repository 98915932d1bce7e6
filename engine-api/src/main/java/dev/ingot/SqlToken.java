package dev.ingot;

import dev.ingot.planner.parser.Lexeme;
import dev.ingot.planner.tree.Lists;
import java.util.List;

/// A piece of SQL text as Ingot reads it, for an editor to colour or complete.
///
/// @param start the index of its first char
public record SqlToken(Kind kind, int start, String text) {
    /// What a token is.
    public enum Kind {
        /// A word of the grammar. Most can also be names.
        KEYWORD,
        /// Any other word, or a name in backquotes or double quotes.
        NAME,
        NUMBER,
        STRING,
        /// One comment, or several in a row.
        COMMENT,
        /// An operator or punctuation.
        SYMBOL,
        /// A quote or a comment that is never closed, with all that follows it.
        UNCLOSED
    }

    /// All of a text but its white space. The text need not be valid or complete.
    public static List<SqlToken> scan(String text) {
        return Lists.map(
                Lexeme.scan(text),
                piece -> new SqlToken(
                        Kind.valueOf(piece.kind().name()), piece.start(), text.substring(piece.start(), piece.end())));
    }

    /// The words of the grammar, reserved or not, in capitals and in order.
    public static List<String> keywords() {
        return Lexeme.keywords();
    }

    /// The index after its last char.
    public int end() {
        return start + text.length();
    }
}
