package dev.ingot.jdbc;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// JDBC's patterns for names: `%` is any text, `_` any character, and a backslash escapes. Case is ignored, as in SQL.
final class NamePattern {
    static final char ESCAPE = '\\';

    private NamePattern() {}

    /// Null matches everything.
    static Predicate<String> of(@Nullable String pattern) {
        if (pattern == null) {
            return _ -> true;
        }
        // Each run between two % is matched at its first place and never tried again, which keeps the time polynomial.
        StringBuilder regex = new StringBuilder("(?isu)(?>");
        boolean escaped = false;
        for (int letter : pattern.codePoints().toArray()) {
            if (escaped || (letter != '%' && letter != '_' && letter != ESCAPE)) {
                regex.append(Pattern.quote(Character.toString(letter)));
            } else if (letter != ESCAPE) {
                regex.append(letter == '%' ? ")(?>.*?" : ".");
            }
            escaped = !escaped && letter == ESCAPE;
        }
        return Pattern.compile(regex + "\\z)").asMatchPredicate();
    }
}
