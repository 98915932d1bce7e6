package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Compiled;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/// Takes URLs apart, and escapes text for them. Nothing is ever fetched.
public final class Urls {
    private static final SqlState UNDECODABLE = new SqlState("22546");

    private static final boolean[] UNESCAPED = new boolean[128];

    static {
        for (int symbol = 0; symbol < UNESCAPED.length; symbol++) {
            UNESCAPED[symbol] = Character.isLetterOrDigit(symbol) || " .-*_".indexOf(symbol) >= 0;
        }
    }

    private Urls() {}

    @SqlFunction(value = "url_encode(STRING) -> STRING", doc = "Escapes text as an HTML form does.")
    public static long encode(FunctionContext context, long text, int length) {
        if (!Charsets.isValid(text, length)) {
            return encode(context, Utf8.result(context, Utf8.decode(text, length)), context.length);
        }
        long result = context.allocateResult(3L * length);
        long end = result;
        for (int i = 0; i < length; i++) {
            byte next = Memory.getByte(text + i);
            if (next >= 0 && UNESCAPED[next]) {
                Memory.putByte(end++, next == ' ' ? (byte) '+' : next);
            } else {
                Memory.putByte(end, (byte) '%');
                Memory.putShort(end + 1, (short) HexDigits.UPPER.ofBytes(next));
                end += 3;
            }
        }
        context.length = (int) (end - result);
        return result;
    }

    @SqlFunction(value = "url_decode(STRING) -> STRING", traits = Trait.CAN_FAIL, doc = "Undoes url_encode.")
    @SqlFunction(
            value = "try_url_decode(STRING) -> STRING",
            traits = Trait.NULL_ON_ERROR,
            doc = "As url_decode, but NULL for a broken escape.")
    public static long decode(FunctionContext context, long text, int length) {
        long result = context.allocateResult(length);
        int size = 0;
        int at = 0;
        for (; at < length; at++) {
            int next = Memory.getByte(text + at);
            if (next == '%') {
                if (length - at < 3
                        || !HexFormat.isHexDigit(Memory.getByte(text + at + 1))
                        || !HexFormat.isHexDigit(Memory.getByte(text + at + 2))) {
                    break;
                }
                next = HexFormat.fromHexDigit(Memory.getByte(text + ++at)) << 4
                        | HexFormat.fromHexDigit(Memory.getByte(text + ++at));
            } else if (next == '+') {
                next = ' ';
            }
            Memory.putByte(result + size++, (byte) next);
        }
        return at == length && Charsets.isValid(text, length) && Charsets.isValid(result, size)
                ? Utf8.slice(context, result, 0, size)
                : decodeMalformed(context, text, length);
    }

    /// The JDK decides what is refused and what is replaced.
    private static long decodeMalformed(FunctionContext context, long text, int length) {
        String escaped = Utf8.decode(text, length);
        try {
            return Utf8.result(context, URLDecoder.decode(escaped, StandardCharsets.UTF_8));
        } catch (IllegalArgumentException malformed) {
            throw new QueryException(UNDECODABLE, Errors.quote(escaped) + " has a % without two hexadecimal digits");
        }
    }

    @SqlFunction(
            value = "parse_url(STRING, STRING) -> STRING",
            traits = {Trait.CAN_FAIL, Trait.RETURNS_NULL},
            doc =
                    "A URL's PROTOCOL, USERINFO, HOST, AUTHORITY, PATH, QUERY, FILE or REF, or the value of a key in its QUERY.")
    @SqlFunction(
            value = "try_parse_url(STRING, STRING) -> STRING",
            traits = {Trait.NULL_ON_ERROR, Trait.RETURNS_NULL},
            doc = "As parse_url, but NULL for text that is no URL.")
    public static long part(FunctionContext context, long text, int length, long name, int size) {
        return UrlPart.named(name, size).of(context, text, length);
    }

    /// Spark takes the key as a regular expression.
    @SqlFunction("parse_url(STRING, STRING, STRING) -> STRING")
    @SqlFunction("try_parse_url(STRING, STRING, STRING) -> STRING")
    public static ScalarFunction bindParameter(CallSite call) {
        return call.returning(Primitive.STRING)
                .canFail()
                .with(Trait.RETURNS_NULL)
                .to(Urls.class, "parameter", new Compiled<>(call, 2, key -> new Matching("(&|^)" + key + "=([^&]*)")))
                .namedAfter(call);
    }

    public static long parameter(
            FunctionContext context,
            long text,
            int length,
            long name,
            int size,
            long key,
            int keySize,
            Compiled<Matching> regex) {
        long query = UrlPart.named(name, size) == UrlPart.QUERY
                ? UrlPart.QUERY.of(context, text, length)
                : context.nullResult();
        if (context.isNull) {
            return query;
        }
        Matching match = regex.get(context, key, keySize).on(query, context.length);
        return match.find() ? Utf8.slice(context, query, match.start(2), match.end(2)) : context.nullResult();
    }
}
