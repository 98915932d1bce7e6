package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Primitive;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Functions of Java's regular expressions, which are Spark's too.
public final class Regex {
    private Regex() {}

    /// Remembers the latest pattern of one call, so that a constant one is compiled once. Threads may race on it, since
    /// each reads one immutable entry.
    public static final class Cache {
        private record Entry(Bytes source, Pattern pattern) {}

        private volatile Entry latest = new Entry(Bytes.utf8(""), Pattern.compile(""));

        public Pattern get(long address, int length) {
            Entry entry = latest;
            Bytes source = new Bytes(Memory.getBytes(address, length));
            if (!source.equals(entry.source)) {
                entry = new Entry(source, compile(Utf8.decode(address, length)));
                latest = entry;
            }
            return entry.pattern;
        }
    }

    @SqlFunction(
            value = "rlike regexp regexp_like(STRING, STRING) -> BOOLEAN",
            doc = "Whether a regular expression matches anywhere in the text.")
    public static ScalarFunction bindFind(CallSite call) {
        boolean valid = call.constant(1).orElse(null) instanceof String pattern && isValid(pattern);
        return call.returning(Primitive.BOOLEAN).canFailIf(!valid).to(Regex.class, "find", new Cache());
    }

    @SqlFunction("regexp_replace(STRING, STRING, STRING) -> STRING")
    public static ScalarFunction bindReplace(CallSite call) {
        return call.returning(Primitive.STRING).canFail().to(Regex.class, "replace", new Cache());
    }

    @SqlFunction("regexp_extract(STRING, STRING) -> STRING")
    @SqlFunction("regexp_extract(STRING, STRING, INT) -> STRING")
    public static ScalarFunction bindExtract(CallSite call) {
        Binding binding = call.returning(Primitive.STRING).canFail();
        return call.types().size() == 2
                ? binding.to(Regex.class, "extract", 1, new Cache())
                : binding.to(Regex.class, "extract", new Cache());
    }

    public static boolean find(long text, int length, long pattern, int size, Cache cache) {
        return match(cache.get(pattern, size), text, length, Matcher::find);
    }

    public static long replace(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            long substitute,
            int substituteSize,
            Cache cache) {
        String replacement = Utf8.decode(substitute, substituteSize);
        try {
            return Utf8.result(
                    context, match(cache.get(pattern, size), text, length, matcher -> matcher.replaceAll(replacement)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            throw Errors.invalidArgument(
                    "the replacement " + Errors.quote(replacement) + " is not valid: " + malformed.getMessage());
        }
    }

    public static long extract(
            FunctionContext context, long text, int length, long pattern, int size, int group, Cache cache) {
        return Utf8.result(context, match(cache.get(pattern, size), text, length, matcher -> group(matcher, group)));
    }

    private static String group(Matcher matcher, int group) {
        if (!matcher.find()) {
            return "";
        }
        if (group < 0 || group > matcher.groupCount()) {
            throw Errors.invalidArgument("the pattern has no group " + group);
        }
        return Objects.requireNonNullElse(matcher.group(group), "");
    }

    private static <T> T match(Pattern pattern, long text, int length, Function<Matcher, T> action) {
        try {
            return action.apply(pattern.matcher(Utf8.decode(text, length)));
        } catch (StackOverflowError tooDeep) {
            // Java's matcher recurses once for each repetition of a group.
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED, "the text is too long for the pattern " + Errors.quote(pattern.pattern()));
        }
    }

    private static boolean isValid(String pattern) {
        try {
            compile(pattern);
            return true;
        } catch (QueryException invalid) {
            return false;
        }
    }

    private static Pattern compile(String pattern) {
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException malformed) {
            throw Errors.invalidArgument(
                    Errors.quote(pattern) + " is not a regular expression: " + malformed.getDescription());
        }
    }
}
