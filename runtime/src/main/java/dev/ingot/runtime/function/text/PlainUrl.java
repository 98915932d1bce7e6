package dev.ingot.runtime.function.text;

import dev.ingot.runtime.memory.Memory;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Where the parts of a URL lie in its text, if that is `scheme://host[:port][/path][?query][#ref]` in ASCII. These
/// are the parts that [java.net.URI] would find.
///
/// @param pathEnd where the `?` is, if it is before `queryEnd`
/// @param queryEnd where the `#` is, if it is before the end of the text
record PlainUrl(int schemeEnd, int hostEnd, int authorityEnd, int pathEnd, int queryEnd) {
    private static final String SLASHES = "://";
    private static final int LONGEST_PORT = 5;

    private static final String DIGITS = "0123456789";
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String IN_PATHS = LETTERS + DIGITS + "_-!.~'()*:@&=+$,;/";
    private static final boolean[] LETTER = setOf(LETTERS);
    private static final boolean[] DIGIT = setOf(DIGITS);
    private static final boolean[] SCHEME = setOf(LETTERS + DIGITS + "+-.");
    private static final boolean[] LABEL = setOf(LETTERS + DIGITS + "-");
    private static final boolean[] PATH = setOf(IN_PATHS);
    private static final boolean[] QUERY = setOf(IN_PATHS + "?[]");

    private static boolean[] setOf(String symbols) {
        boolean[] set = new boolean[1 << Byte.SIZE];
        symbols.chars().forEach(symbol -> set[symbol] = true);
        return set;
    }

    /// Null for any other text, which may still be a URL.
    static @Nullable PlainUrl of(long text, int length) {
        int schemeEnd = skip(text, length, 0, SCHEME);
        if (!LETTER[at(text, length, 0)]
                || at(text, length, schemeEnd) != ':'
                || at(text, length, schemeEnd + 1) != '/'
                || at(text, length, schemeEnd + 2) != '/') {
            return null;
        }
        int hostEnd = skipHostName(text, length, schemeEnd + SLASHES.length());
        if (hostEnd < 0) {
            return null;
        }
        int authorityEnd = at(text, length, hostEnd) == ':' ? skip(text, length, hostEnd + 1, DIGIT) : hostEnd;
        int pathEnd = skipPart(text, length, authorityEnd, '/', PATH);
        int queryEnd = skipPart(text, length, pathEnd, '?', QUERY);
        return authorityEnd - hostEnd <= 1 + LONGEST_PORT && skipPart(text, length, queryEnd, '#', QUERY) == length
                ? new PlainUrl(schemeEnd, hostEnd, authorityEnd, pathEnd, queryEnd)
                : null;
    }

    int hostStart() {
        return schemeEnd + SLASHES.length();
    }

    /// Passes labels between dots, of which the last starts with a letter, or gives -1.
    private static int skipHostName(long text, int length, int from) {
        for (int start = from, end; ; start = end + 1) {
            end = skip(text, length, start, LABEL);
            if (end == start || at(text, length, start) == '-' || at(text, length, end - 1) == '-') {
                return -1;
            }
            if (at(text, length, end) != '.') {
                return LETTER[at(text, length, start)] ? end : -1;
            }
        }
    }

    /// Passes the `opening` byte, if it is there, and then those of the set and escapes.
    private static int skipPart(long text, int length, int from, char opening, boolean[] set) {
        if (at(text, length, from) != opening) {
            return from;
        }
        int end = skip(text, length, from + 1, set);
        while (at(text, length, end) == '%'
                && HexFormat.isHexDigit(at(text, length, end + 1))
                && HexFormat.isHexDigit(at(text, length, end + 2))) {
            end = skip(text, length, end + 3, set);
        }
        return end;
    }

    private static int skip(long text, int length, int from, boolean[] set) {
        int end = from;
        while (set[at(text, length, end)]) {
            end++;
        }
        return end;
    }

    /// Past the end it gives 0, which is in no set.
    private static int at(long text, int length, int offset) {
        return offset < length ? Memory.getByte(text + offset) & 0xFF : 0;
    }
}
