package dev.ingot.runtime.function.text;

import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.Encoding;

/// `split`. A pattern that is one plain character needs no regular expression.
public final class Splitting {
    private static final String SPECIAL = ".$|()[{^?*+\\";

    private Splitting() {}

    static boolean isOneCharacter(String pattern) {
        return pattern.length() == 1
                ? pattern.charAt(0) < 128 && SPECIAL.indexOf(pattern.charAt(0)) < 0
                : pattern.length() == 2 && pattern.charAt(0) == '\\' && SPECIAL.indexOf(pattern.charAt(1)) >= 0;
    }

    public static long atByte(FunctionContext context, long text, int length, int limit, int separator) {
        NestedWriter parts = context.nested();
        int mark = parts.height();
        int start = 0;
        for (int end;
                isBelow(limit, parts, mark) && (end = Search.indexOfByte(text, length, separator, start)) >= 0;
                start = end + 1) {
            parts.pushBytes(text + start, end - start);
        }
        parts.pushBytes(text + start, length - start);
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    /// The empty pattern splits into characters, with no empty part after the last.
    public static long atMatches(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            int limit,
            Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        NestedWriter parts = context.nested();
        int mark = parts.height();
        int start = 0;
        while (isBelow(limit, parts, mark) && match.find()) {
            boolean skipped = match.end(0) == 0 || (size == 0 && (match.start(0) == start || match.start(0) == length));
            if (!skipped) {
                parts.pushBytes(text + start, match.start(0) - start);
                start = match.end(0);
            }
        }
        parts.pushBytes(text + start, length - start);
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    /// Whether there is room for a part before the last one.
    private static boolean isBelow(int limit, NestedWriter parts, int mark) {
        return limit <= 0 || parts.height() - mark < limit - 1;
    }
}
