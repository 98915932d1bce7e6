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
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/// Converts between character sets, and checks that a string is UTF-8, as one that was cast from bytes need not be.
public final class Charsets {
    private static final List<String> NAMES =
            List.of("ISO-8859-1", "US-ASCII", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32", "UTF-8");
    private static final SqlState UNMAPPABLE = new SqlState("22000");
    private static final SqlState NOT_UTF8 = new SqlState("22029");

    private Charsets() {}

    @SqlFunction(
            value = "encode(STRING, STRING) -> BINARY",
            doc = "The text's bytes in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32.")
    @SqlFunction(value = "decode(BINARY, STRING) -> STRING", doc = "The text that bytes spell in a character set.")
    public static ScalarFunction bind(CallSite call) {
        boolean encodes = call.type(0) == Primitive.STRING;
        Binding binding = call.returning(encodes ? Primitive.BINARY : Primitive.STRING);
        if (encodes && call.constant(1).orElse(null) instanceof String name && name.equalsIgnoreCase("UTF-8")) {
            return binding.passing(0).with(Trait.KEEPS_ASCII).to(Charsets.class, "repair");
        }
        return binding.canFail().to(Charsets.class, call.name(), new Compiled<>(call, 1, Charsets::named));
    }

    private static Charset named(String name) {
        if (!NAMES.contains(name.toUpperCase(Locale.ROOT))) {
            throw Errors.invalidArgument(
                    Errors.quote(name) + " is not one of the character sets " + String.join(", ", NAMES));
        }
        return Charset.forName(name);
    }

    public static long encode(
            FunctionContext context, long text, int length, long name, int size, Compiled<Charset> compiled) {
        Charset charset = compiled.get(context, name, size);
        if (charset.equals(StandardCharsets.UTF_8)) {
            return repair(context, text, length);
        }
        String characters = Utf8.decode(text, length);
        if (!charset.newEncoder().canEncode(characters)) {
            throw new QueryException(UNMAPPABLE, Errors.quote(characters) + " cannot be written in " + charset);
        }
        return Utf8.result(context, characters.getBytes(charset));
    }

    public static long decode(
            FunctionContext context, long bytes, int length, long name, int size, Compiled<Charset> compiled) {
        Charset charset = compiled.get(context, name, size);
        if (charset.equals(StandardCharsets.UTF_8) && isValid(bytes, length)) {
            return Utf8.slice(context, bytes, 0, length);
        }
        try {
            return Utf8.result(
                    context,
                    charset.newDecoder()
                            .decode(ByteBuffer.wrap(Memory.getBytes(bytes, length)))
                            .toString());
        } catch (CharacterCodingException malformed) {
            throw new QueryException(UNMAPPABLE, "the bytes are not valid " + charset);
        }
    }

    @SqlFunction(value = "is_valid_utf8(STRING) -> BOOLEAN", doc = "Whether the bytes are well-formed UTF-8.")
    public static boolean isValid(long text, int length) {
        if (Utf8.isAscii(text, length)) {
            return true;
        }
        for (int start = 0, end; start < length; start = end) {
            end = Utf8.next(text, length, start);
            if (Utf8.strictCodePoint(text, start, end) < 0) {
                return false;
            }
        }
        return true;
    }

    @SqlFunction(
            value = "make_valid_utf8(STRING) -> STRING",
            traits = Trait.KEEPS_ASCII,
            doc = "Replaces bytes that are not UTF-8 by U+FFFD.")
    public static long repair(FunctionContext context, long text, int length) {
        return isValid(text, length)
                ? Utf8.slice(context, text, 0, length)
                : Utf8.result(context, Utf8.decode(text, length));
    }

    @SqlFunction(
            value = "validate_utf8(STRING) -> STRING",
            traits = {Trait.CAN_FAIL, Trait.RETURNS_SLICE, Trait.KEEPS_ASCII},
            doc = "The string, or an error if it is not UTF-8.")
    @SqlFunction(
            value = "try_validate_utf8(STRING) -> STRING",
            traits = {Trait.NULL_ON_ERROR, Trait.RETURNS_SLICE, Trait.KEEPS_ASCII},
            doc = "The string, or NULL if it is not UTF-8.")
    public static long validate(FunctionContext context, long text, int length) {
        if (!isValid(text, length)) {
            throw new QueryException(NOT_UTF8, Errors.quote(Utf8.decode(text, length)) + " is not valid UTF-8");
        }
        return Utf8.slice(context, text, 0, length);
    }
}
