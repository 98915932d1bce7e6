package dev.ingot.formats.json;

import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.PlainValues;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.json.JsonCursor;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import java.util.HexFormat;

/// A cursor over the JSON of a file, where bad text is an error that says what is wrong.
final class FileCursor extends JsonCursor {
    FileCursor() {
        super(Window.PADDING, 0xFFFD);
    }

    /// Whether the last string is how JSON writers quote a number that is not finite.
    boolean isNotFinite() {
        byte first = Memory.getByte(token);
        return (length == 3 || length == 8 || length == 9)
                && (first == 'N' || first == 'I' || first == '-')
                && NOT_FINITE.contains(Utf8.decode(token, length));
    }

    /// Reads `true` or `false`.
    void bool() {
        int size = 4 + (Memory.getByte(next) >> 1 & 1);
        if (!PlainValues.isBoolean(next, size)) {
            word(size == 4 ? "true" : "false");
        }
        next += size;
    }

    @Override
    public Malformed unexpected(String wanted) {
        byte symbol = Memory.getByte(next);
        String found = atEnd()
                ? "the end of the text"
                : symbol >= ' '
                        ? "'" + (char) symbol + "'"
                        : symbol == '\n' || symbol == '\r'
                                ? "the end of the line"
                                : "the byte 0x" + HexFormat.of().toHexDigits(symbol);
        return new Malformed(
                position(),
                "expected " + wanted + ", but found " + found,
                !atEnd() && symbol <= 0 ? Window.ENCODING_HINT : "");
    }
}
