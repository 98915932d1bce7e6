package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.ToText;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base32;

/// Writes bytes as text and reads them back: hexadecimal, Base64 and Base32.
public final class BinaryText {
    private static final Pattern WELL_FORMED_BASE64 = Pattern.compile("[A-Za-z0-9+/\\s]*+={0,2}");
    private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

    private static final int BYTES_PER_LINE = 57;
    private static final Base32 LENIENT_BASE32 = new Base32();

    private BinaryText() {}

    @SqlFunction(
            value = "hex(T) -> STRING",
            each = {Primitive.STRING, Primitive.BINARY},
            doc = "The bytes, or the number, in hexadecimal.")
    public static long hex(FunctionContext context, long bytes, int length) {
        return HexDigits.UPPER.spell(context, bytes, length);
    }

    @SqlFunction(
            value = "unhex(STRING) -> BINARY",
            traits = Trait.RETURNS_NULL,
            doc = "The bytes that hexadecimal digits spell, or NULL.")
    public static long unhex(FunctionContext context, long text, int length) {
        long result = context.allocateResult((length + 1L) / 2);
        int value = 0;
        for (int i = 0; i < length; i++) {
            byte digit = Memory.getByte(text + i);
            if (!HexFormat.isHexDigit(digit)) {
                return context.nullResult();
            }
            // With an odd number of digits, the first is a byte by itself.
            value = value << 4 | HexFormat.fromHexDigit(digit);
            if ((length - i) % 2 == 1) {
                Memory.putByte(result + i / 2, (byte) value);
            }
        }
        context.isNull = false;
        return result;
    }

    @SqlFunction(value = "base64(BINARY) -> STRING", doc = "The bytes in Base64, in lines of 76 characters.")
    public static long base64(FunctionContext context, long bytes, int length) {
        return length <= BYTES_PER_LINE
                ? Alphabet.BASE64.encode(context, bytes, length)
                : Utf8.result(context, Base64.getMimeEncoder().encode(Memory.getBytes(bytes, length)));
    }

    @SqlFunction(
            value = "unbase64(STRING) -> BINARY",
            traits = Trait.CAN_FAIL,
            doc = "The bytes that Base64 text spells, skipping other characters.")
    public static long unbase64(FunctionContext context, long text, int length) {
        long bytes = Alphabet.BASE64.decode(context, text, length);
        try {
            return bytes != Alphabet.DECLINED
                    ? bytes
                    : Utf8.result(context, Base64.getMimeDecoder().decode(Memory.getBytes(text, length)));
        } catch (IllegalArgumentException malformed) {
            throw malformed(text, length, "Base64");
        }
    }

    @SqlFunction(value = "to_base32(BINARY) -> STRING", doc = "The bytes in Base32.")
    public static long base32(FunctionContext context, long bytes, int length) {
        return Alphabet.BASE32.encode(context, bytes, length);
    }

    @SqlFunction(
            value = "from_base32(STRING) -> BINARY",
            doc = "The bytes that Base32 text spells, skipping other characters.")
    public static long unbase32(FunctionContext context, long text, int length) {
        long bytes = Alphabet.BASE32.decode(context, text, length);
        return bytes != Alphabet.DECLINED
                ? bytes
                : Utf8.result(context, LENIENT_BASE32.decode(Memory.getBytes(text, length)));
    }

    @SqlFunction(
            value = "to_binary(STRING) -> BINARY",
            doc = "The bytes that text spells in a constant format: 'hex', which is the default, 'base64' or 'utf-8'.")
    @SqlFunction("to_binary(STRING, STRING) -> BINARY")
    @SqlFunction(value = "try_to_binary(STRING) -> BINARY", doc = "As to_binary, but NULL for text that does not fit.")
    @SqlFunction("try_to_binary(STRING, STRING) -> BINARY")
    public static ScalarFunction bindToBinary(CallSite call) {
        String format = call.types().size() == 1
                ? "hex"
                : (String) call.requiredConstant(1).orElse("hex");
        Binding binding = call.returning(Primitive.BINARY).passing(0);
        ScalarFunction function = switch (format.toLowerCase(Locale.ROOT)) {
            case "hex" -> binding.canFail().to(BinaryText.class, "strictHex");
            case "base64" -> binding.canFail().to(BinaryText.class, "strictBase64");
            case "utf-8", "utf8" -> binding.to(ToText.class, "sameBytes");
            default -> {
                if (!call.name().startsWith("try_")) {
                    throw new QueryException(
                            SqlState.TYPE_MISMATCH,
                            "the format is 'hex', 'base64' or 'utf-8', not " + Errors.quote(format));
                }
                yield binding.canFail().to(BinaryText.class, "refuse", format);
            }
        };
        return function.namedAfter(call);
    }

    public static long strictHex(FunctionContext context, long text, int length) {
        long bytes = unhex(context, text, length);
        return context.isNull ? refuse(text, length, "hexadecimal") : bytes;
    }

    public static long strictBase64(FunctionContext context, long text, int length) {
        String written = Utf8.decode(text, length);
        String digits = WHITE_SPACE.matcher(written).replaceAll("");
        return WELL_FORMED_BASE64.matcher(written).matches() && (!digits.endsWith("=") || digits.length() % 4 == 0)
                ? unbase64(context, Utf8.result(context, digits), context.length)
                : refuse(text, length, "Base64");
    }

    @SuppressWarnings("DoNotCallSuggester") // Generated code calls it in order to fail.
    public static long refuse(long text, int length, String format) {
        throw malformed(text, length, format);
    }

    private static QueryException malformed(long text, int length, String format) {
        return new QueryException(
                        SqlState.INVALID_CAST, Errors.quote(Utf8.decode(text, length)) + " is not valid " + format)
                .withHint("try_to_binary gives NULL instead");
    }
}
