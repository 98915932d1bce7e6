package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Functions of Java's regular expressions, which are Spark's too.
public final class Regex {
    private static final DataType STRINGS = new NestedType.ArrayType(Primitive.STRING);

    private Regex() {}

    @SqlFunction(
            value = "rlike regexp regexp_like(STRING, STRING) -> BOOLEAN",
            doc = "Whether a regular expression matches anywhere in the text.")
    public static ScalarFunction bindFind(CallSite call) {
        return matching(call, Primitive.BOOLEAN).to(Regex.class, "find", new Compiled<>(call, 1, Finder::new));
    }

    @SqlFunction(value = "regexp_count(STRING, STRING) -> INT", doc = "The number of matches.")
    public static ScalarFunction bindCount(CallSite call) {
        return bind(call, matching(call, Primitive.INT), "count");
    }

    @SqlFunction(
            value = "regexp_instr(STRING, STRING, INT) -> INT",
            defaults = "0",
            doc = "Where the first match starts, or 0.")
    public static ScalarFunction bindPosition(CallSite call) {
        return bind(call, matching(call, Primitive.INT).passing(0, 1), "position");
    }

    @SqlFunction(
            value = "regexp_substr(STRING, STRING) -> STRING",
            doc = "The first match, or NULL if there is none or it is empty.")
    public static ScalarFunction bindFirst(CallSite call) {
        return bind(call, matching(call, Primitive.STRING).with(Trait.RETURNS_NULL, Trait.RETURNS_SLICE), "first");
    }

    @SqlFunction(
            value = "regexp_extract(STRING, STRING, INT) -> STRING",
            defaults = "1",
            doc = "A group of the first match, or the empty string.")
    public static ScalarFunction bindExtract(CallSite call) {
        return bind(call, call.returning(Primitive.STRING).canFail().with(Trait.RETURNS_SLICE), "extract");
    }

    @SqlFunction(
            value = "regexp_extract_all(STRING, STRING, INT) -> ARRAY<STRING>",
            defaults = "1",
            doc = "A group of every match.")
    public static ScalarFunction bindExtractAll(CallSite call) {
        return bind(call, call.returning(STRINGS).canFail(), "extractAll");
    }

    @SqlFunction(
            value = "regexp_replace(STRING, STRING, STRING, INT) -> STRING",
            defaults = "1",
            doc = "Replaces every match from a position on. In the replacement, `$1` stands for a group.")
    public static ScalarFunction bindReplace(CallSite call) {
        if ((Integer) call.requiredConstant(3).orElse(1) < 1) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "the position of regexp_replace counts from 1");
        }
        return bind(call, call.returning(Primitive.STRING).canFail(), "replace");
    }

    @SqlFunction(
            value = "split(STRING, STRING, INT) -> ARRAY<STRING>",
            defaults = "-1",
            doc = "The parts between the matches of a regular expression; at most so many, if the limit is positive.")
    public static ScalarFunction bindSplit(CallSite call) {
        return call.constant(1).orElse(null) instanceof String pattern && Splitting.isOneCharacter(pattern)
                ? call.returning(STRINGS).passing(0, 2).to(Splitting.class, "atByte", (int)
                        pattern.charAt(pattern.length() - 1))
                : matching(call, STRINGS).to(Splitting.class, "atMatches", new Compiled<>(call, 1, Matching::new));
    }

    /// A call that can fail only by its pattern.
    private static Binding matching(CallSite call, DataType result) {
        return call.returning(result)
                .canFailIf(!(call.constant(1).orElse(null) instanceof String pattern && isValid(pattern)));
    }

    private static ScalarFunction bind(CallSite call, Binding binding, String method) {
        return binding.to(Regex.class, method, new Compiled<>(call, 1, Matching::new));
    }

    private static boolean isValid(String pattern) {
        try {
            Pattern _ = Pattern.compile(pattern);
            return true;
        } catch (PatternSyntaxException malformed) {
            return false;
        }
    }

    public static boolean find(
            FunctionContext context, long text, int length, long pattern, int size, Compiled<Finder> regex) {
        return regex.get(context, pattern, size).isIn(text, length);
    }

    public static int count(
            FunctionContext context, long text, int length, long pattern, int size, Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        int count = 0;
        while (match.find()) {
            count++;
        }
        return count;
    }

    public static int position(
            FunctionContext context, long text, int length, long pattern, int size, Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        return match.find() ? match.firstCharacter() + 1 : 0;
    }

    public static long first(
            FunctionContext context, long text, int length, long pattern, int size, Compiled<Matching> regex) {
        long match = extract(context, text, length, pattern, size, 0, regex);
        context.isNull = context.length == 0;
        return match;
    }

    public static long extract(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            int group,
            Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        return match.find()
                ? Utf8.slice(context, text, match.start(group), match.end(group))
                : Utf8.slice(context, text, 0, 0);
    }

    public static long extractAll(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            int group,
            Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        int mark = context.nested().height();
        while (match.find()) {
            int start = match.start(group);
            context.nested().pushBytes(text + start, match.end(group) - start);
        }
        return Results.array(context, mark, Encoding.OFFSETS);
    }

    public static long replace(
            FunctionContext context,
            long text,
            int length,
            long pattern,
            int size,
            long substitute,
            int substituteSize,
            int position,
            Compiled<Matching> regex) {
        Matching match = regex.get(context, pattern, size).on(text, length);
        if (position > 1) {
            if (position > match.length()) {
                return Utf8.slice(context, text, 0, length);
            }
            match.skip(position - 1);
        }
        if (!match.find()) {
            return Utf8.slice(context, text, 0, length);
        }
        TextBuffer result = context.startText((long) length + substituteSize);
        int copied = 0;
        do {
            result.append(text + copied, match.start(0) - copied);
            substitute(result, substitute, substituteSize, match, text);
            copied = match.end(0);
        } while (match.find());
        return result.append(text + copied, length - copied).finish();
    }

    /// Expands `$1`, `${name}` and backslashes as Java's `Matcher` does.
    private static void substitute(TextBuffer result, long substitute, int size, Matching match, long text) {
        for (int at = 0; at < size; ) {
            byte symbol = Memory.getByte(substitute + at++);
            if (symbol == '$') {
                int close = at < size && Memory.getByte(substitute + at) == '{'
                        ? Search.indexOfByte(substitute, size, '}', at)
                        : -1;
                int group = -1;
                if (close >= 0) {
                    group = match.group(Utf8.decode(substitute + at + 1, close - at - 1));
                    at = close + 1;
                }
                // Digits count for as long as they name a group, but the first always does.
                for (int digit;
                        close < 0
                                && at < size
                                && (digit = Character.digit(Memory.getByte(substitute + at), 10)) >= 0
                                && (group < 0 || group * 10 + digit <= match.groups());
                        at++) {
                    group = Math.max(group, 0) * 10 + digit;
                }
                requireValid(group >= 0 && group <= match.groups(), substitute, size);
                result.append(text + match.start(group), match.end(group) - match.start(group));
            } else {
                requireValid(symbol != '\\' || at < size, substitute, size);
                result.appendByte(symbol == '\\' ? Memory.getByte(substitute + at++) : symbol);
            }
        }
    }

    private static void requireValid(boolean valid, long substitute, int size) {
        if (!valid) {
            throw Errors.invalidArgument("the replacement " + Errors.quote(Utf8.decode(substitute, size))
                    + " has a $ that names no group, or ends in a backslash");
        }
    }
}
