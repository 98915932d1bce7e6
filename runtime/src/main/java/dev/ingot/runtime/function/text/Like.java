package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.LikePattern;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;

/// LIKE and ILIKE. The pattern is matched where it lies, so a column of patterns costs no compilation.
public final class Like {

    private Like() {}

    /// A [LikePattern], with the place of each piece among the pattern's bytes.
    public static final class Pieces {
        private final LikePattern pattern;
        private final int prefixLength;
        private final int suffixLength;

        /// An offset and a length for each infix.
        private final int[] infixes;

        Pieces(String text) {
            List<String> parts = List.of(text.split("%", -1));
            boolean exact = parts.size() == 1;
            List<String> inner = new ArrayList<>();
            IntArrayList places = new IntArrayList();
            prefixLength = byteLength(parts.getFirst());
            suffixLength = exact ? 0 : byteLength(parts.getLast());
            for (int i = 1, offset = prefixLength + 1; i < parts.size() - 1; i++) {
                int length = byteLength(parts.get(i));
                if (length > 0) {
                    inner.add(parts.get(i));
                    places.addInt(offset);
                    places.addInt(length);
                }
                offset += length + 1;
            }
            infixes = places.toIntArray();
            pattern = new LikePattern(parts.getFirst(), List.copyOf(inner), exact ? "" : parts.getLast(), exact);
        }

        public LikePattern pattern() {
            return pattern;
        }
    }

    /// An ASCII pattern of ILIKE. It has a type of its own so that nothing takes it for a [LikePattern].
    public record Caseless(Pieces pieces) {}

    @SqlFunction(
            value = "like(STRING, STRING) -> BOOLEAN",
            doc = "Whether the text fits a pattern of % and _, with an optional escape.")
    @SqlFunction("like(STRING, STRING, STRING) -> BOOLEAN")
    public static ScalarFunction bindLike(CallSite call) {
        int escape = escape(call);
        if (call.constant(1).orElse(null) instanceof String pattern
                && pattern.indexOf('_') < 0
                && pattern.indexOf(escape) < 0) {
            return call.returning(Primitive.BOOLEAN).passing(0, 1).to(Like.class, "matchesPieces", new Pieces(pattern));
        }
        return bindGeneral(call, "like", escape);
    }

    @SqlFunction(value = "ilike(STRING, STRING) -> BOOLEAN", doc = "As like, ignoring case.")
    @SqlFunction("ilike(STRING, STRING, STRING) -> BOOLEAN")
    public static ScalarFunction bindIlike(CallSite call) {
        int escape = escape(call);
        if (call.constant(1).orElse(null) instanceof String pattern
                && pattern.chars()
                        .allMatch(symbol -> symbol < 128
                                && symbol != '_'
                                && Character.toLowerCase(symbol) != Character.toLowerCase(escape))) {
            return call.returning(Primitive.BOOLEAN)
                    .passing(0, 1)
                    .to(Like.class, "matchesCaseless", new Caseless(new Pieces(pattern)));
        }
        return bindGeneral(call, "ilike", escape);
    }

    private static ScalarFunction bindGeneral(CallSite call, String method, int escape) {
        // A constant pattern is checked once, here, so that the call cannot fail.
        boolean checked = call.constant(1).orElse(null) instanceof String pattern && isWellFormed(pattern, escape);
        return call.returning(Primitive.BOOLEAN)
                .passing(0, 1)
                .canFailIf(!checked)
                .to(Like.class, method, escape, checked);
    }

    private static int escape(CallSite call) {
        String escape = call.types().size() < 3
                ? "\\"
                : (String) call.requiredConstant(2).orElse("");
        if (escape.length() != 1) {
            throw new QueryException(
                    SqlState.INVALID_LITERAL, "the escape " + Errors.quote(escape) + " is not one character");
        }
        if (byteLength(escape) != 1) {
            throw QueryException.unsupported("an escape character outside ASCII");
        }
        return escape.charAt(0);
    }

    public static boolean matchesPieces(long text, int length, long pattern, int patternLength, Pieces pieces) {
        int start = pieces.prefixLength;
        int end = length - pieces.suffixLength;
        if ((pieces.pattern.isExact() ? start != end : start > end)
                || (start > 0 && !Strings.equal(text, pattern, start))
                || (end < length
                        && !Strings.equal(
                                text + end, pattern + patternLength - pieces.suffixLength, pieces.suffixLength))) {
            return false;
        }
        int[] infixes = pieces.infixes;
        for (int i = 0; i < infixes.length; i += 2) {
            int found = Strings.indexOf(text + start, end - start, pattern + infixes[i], infixes[i + 1]);
            if (found < 0) {
                return false;
            }
            start += found + infixes[i + 1];
        }
        return true;
    }

    public static boolean matchesCaseless(
            FunctionContext context, long text, int length, long pattern, int patternLength, Caseless caseless) {
        long lowerPattern = CaseMapping.lowerAscii(context, pattern, patternLength);
        if (matchesPieces(
                CaseMapping.lowerAscii(context, text, length), length, lowerPattern, patternLength, caseless.pieces)) {
            return true;
        }
        return CaseMapping.mayLowerIntoAscii(text, length)
                && matchesPieces(
                        CaseMapping.lower(context, text, length),
                        context.length,
                        lowerPattern,
                        patternLength,
                        caseless.pieces);
    }

    public static boolean like(long text, int length, long pattern, int patternLength, int escape, boolean checked) {
        if (!checked && Search.indexOfByte(pattern, patternLength, escape, 0) >= 0) {
            requireWellFormed(Utf8.decode(pattern, patternLength), escape);
        }
        // Only the latest % is ever retried: whatever an earlier one could take, this one can take instead.
        int retryPattern = -1;
        int retryText = 0;
        int at = 0;
        for (int position = 0; position < length; ) {
            int symbol = at < patternLength ? Memory.getByte(pattern + at) : Integer.MAX_VALUE;
            int literal = symbol == escape ? at + 1 : at;
            if (symbol == '%' && symbol != escape) {
                retryPattern = ++at;
                retryText = position;
            } else if (symbol == '_' && symbol != escape) {
                at++;
                position = Utf8.next(text, length, position);
            } else if (literal < patternLength
                    && Memory.getByte(pattern + literal) == Memory.getByte(text + position)) {
                at = literal + 1;
                position++;
            } else if (retryPattern >= 0) {
                Cancellation.pollIfLong(at - retryPattern);
                at = retryPattern;
                retryText = Utf8.next(text, length, retryText);
                position = retryText;
            } else {
                return false;
            }
        }
        while (at < patternLength && escape != '%' && Memory.getByte(pattern + at) == '%') {
            at++;
        }
        return at == patternLength;
    }

    public static boolean ilike(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int patternLength,
            int escape,
            boolean checked) {
        long lowerText = CaseMapping.lower(context, text, length);
        int lowerLength = context.length;
        long lowerPattern = CaseMapping.lower(context, pattern, patternLength);
        return like(lowerText, lowerLength, lowerPattern, context.length, escape, checked);
    }

    private static void requireWellFormed(String pattern, int escape) {
        if (!isWellFormed(pattern, escape)) {
            throw new QueryException(
                    SqlState.SYNTAX_ERROR,
                    "in the pattern " + Errors.quote(pattern) + ", the escape character must precede %, _ or itself");
        }
    }

    private static boolean isWellFormed(String pattern, int escape) {
        for (int at = pattern.indexOf(escape); at >= 0; at = pattern.indexOf(escape, at + 2)) {
            int escaped = at + 1 < pattern.length() ? pattern.charAt(at + 1) : -1;
            if (escaped != '%' && escaped != '_' && escaped != escape) {
                return false;
            }
        }
        return true;
    }

    private static int byteLength(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
