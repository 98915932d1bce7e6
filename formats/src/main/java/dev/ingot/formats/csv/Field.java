package dev.ingot.formats.csv;

import dev.ingot.formats.text.Window;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;

/// One field of a [CsvIndex] at a time, without its quotes.
final class Field {
    /// Where it starts in the chunk.
    int start;

    long address;
    int length;
    boolean quoted;

    private final CsvIndex index;
    private final Dialect dialect;
    private final byte quote;
    private final boolean trims;
    private final byte[] nullValue;

    Field(CsvIndex index, Dialect dialect) {
        this.index = index;
        this.dialect = dialect;
        this.quote = dialect.quote();
        this.trims = dialect.trimsLeft() || dialect.trimsRight();
        this.nullValue = dialect.nullValue().getBytes(StandardCharsets.UTF_8);
    }

    void moveTo(int row, int column) {
        long bounds = index.bounds(row, column);
        start = Memory.getInt(bounds) + 1;
        address = index.text() + start;
        length = Memory.getInt(bounds + Integer.BYTES) - start;
        if (trims || index.quotes().sawPadding) {
            trim();
        }
        quoted = Memory.getByte(address) == quote && length >= 2;
        if (quoted) {
            address++;
            length -= 2;
        }
    }

    /// Whether the text is empty or is the option `nullValue`. In quotes, either is still a string.
    boolean isNullText() {
        return length == 0 || Strings.equal(address, length, nullValue);
    }

    boolean isBlank() {
        int spaces = 0;
        while (spaces < length && isSpace(address + spaces)) {
            spaces++;
        }
        return spaces == length;
    }

    /// Makes the field a copy without its escapes, if it has any.
    void unescape(Arena arena) {
        if (!quoted || !index.quotes().sawEscapes) {
            return;
        }
        byte escape = dialect.escape();
        long copy = arena.allocate((long) length + Window.PADDING);
        int size = 0;
        for (int at = 0; at < length; at++) {
            byte symbol = Memory.getByte(address + at);
            if ((symbol == escape || symbol == quote) && at + 1 < length) {
                byte next = Memory.getByte(address + at + 1);
                if (next == quote || next == symbol) {
                    symbol = next;
                    at++;
                }
            }
            Memory.putByte(copy + size++, symbol);
        }
        Memory.putByte(copy + size, (byte) 0);
        address = copy;
        length = size;
    }

    /// Spaces around quotes always go.
    private void trim() {
        long first = address;
        long end = address + length;
        while (first < end && isSpace(first)) {
            first++;
        }
        while (first < end && isSpace(end - 1)) {
            end--;
        }
        boolean inQuotes =
                Memory.getByte(first) == quote && index.quotes().sawPadding && Memory.getByte(end - 1) == quote;
        end = inQuotes || dialect.trimsRight() ? end : address + length;
        address = inQuotes || dialect.trimsLeft() ? first : address;
        length = (int) (end - address);
    }

    private static boolean isSpace(long at) {
        return Memory.getByte(at) == ' ' || Memory.getByte(at) == '\t';
    }
}
