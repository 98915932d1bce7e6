package dev.ingot.runtime.function.json;

import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import java.util.HexFormat;

/// How Spark writes the strings and numbers of JSON.
final class JsonText {
    private JsonText() {}

    /// Appends valid UTF-8 in quotes.
    static void appendString(TextBuffer text, long characters, int length) {
        appendCharacters(text.appendByte('"'), characters, length).appendByte('"');
    }

    /// As [#appendString], but a character of four bytes becomes the escapes of its two halves.
    static void appendEscapingSurrogates(TextBuffer text, long characters, int length) {
        text.appendByte('"');
        int copied = 0;
        for (int at = 0; at <= length - Integer.BYTES; at++) {
            if (Byte.toUnsignedInt(Memory.getByte(characters + at)) >= 0xF0) {
                appendCharacters(text, characters + copied, at - copied);
                Utf8.decode(characters + at, Integer.BYTES).chars().forEach(half -> appendUnit(text, (char) half));
                copied = at + Integer.BYTES;
            }
        }
        appendCharacters(text, characters + copied, length - copied).appendByte('"');
    }

    private static TextBuffer appendCharacters(TextBuffer text, long characters, int length) {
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
        return text.append(characters + copied, length - copied);
    }

    private static void appendEscape(TextBuffer text, byte symbol) {
        int known = "\"\\\b\f\n\r\t".indexOf(symbol);
        if (known >= 0) {
            text.appendByte('\\').appendByte("\"\\bfnrt".charAt(known));
        } else {
            appendUnit(text, (char) symbol);
        }
    }

    private static void appendUnit(TextBuffer text, char unit) {
        text.append("\\u" + HexFormat.of().withUpperCase().toHexDigits(unit));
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
