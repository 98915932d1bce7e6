package dev.ingot.runtime.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.memory.Memory;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// How Spark spells JSON: what it takes beyond the standard, and how it writes strings and numbers.
final class JsonText {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private JsonText() {}

    static JsonParser open(long text, int length) throws IOException {
        return FACTORY.createParser(Memory.getBytes(text, length));
    }

    /// The text's first value in standard JSON, or null if Spark would not take it. Numbers keep their digits.
    static @Nullable String standardize(long text, int length) {
        StringWriter standard = new StringWriter();
        try (JsonParser parser = open(text, length);
                JsonGenerator generator = FACTORY.createGenerator(standard)) {
            for (JsonToken token = parser.nextToken();
                    token != null;
                    token = parser.getParsingContext().inRoot() ? null : parser.nextToken()) {
                if (token.isNumeric()) {
                    generator.writeNumber(parser.isNaN() ? Double.toString(parser.getDoubleValue()) : parser.getText());
                } else {
                    generator.copyCurrentEvent(parser);
                }
            }
        } catch (IOException malformed) {
            return null;
        }
        return standard.toString();
    }

    /// Appends valid UTF-8 in quotes.
    static void appendString(TextBuffer text, long characters, int length) {
        text.appendByte('"');
        int copied = 0;
        for (int at = 0; at < length; ) {
            long word = Memory.getPartialLong(characters + at, Math.min(length - at, Long.BYTES));
            long specials = JsonCursor.specials(word);
            at += Long.numberOfTrailingZeros(specials) >>> 3;
            if (specials != 0 && at < length) {
                appendEscape(text.append(characters + copied, at - copied), Memory.getByte(characters + at));
                copied = ++at;
            }
        }
        text.append(characters + copied, length - copied).appendByte('"');
    }

    private static void appendEscape(TextBuffer text, byte symbol) {
        int known = "\"\\\b\f\n\r\t".indexOf(symbol);
        text.appendByte('\\');
        if (known >= 0) {
            text.appendByte("\"\\bfnrt".charAt(known));
        } else {
            text.append("u00" + HexFormat.of().withUpperCase().toHexDigits(symbol));
        }
    }

    /// A number that is not finite goes in quotes.
    static void appendDouble(TextBuffer text, double value) {
        if (Double.isFinite(value)) {
            text.advanceTo(Digits.floating(text.reserve(Digits.ROOM), value));
        } else {
            text.append("\"" + value + "\"");
        }
    }
}
