package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;

/// Reads a value's text from the left, ignoring the blanks and control characters around it. After a requirement has
/// failed nothing is left to read, so a parser runs to its end and then calls [#settle].
final class TextCursor {
    /// What [#peek] gives after the last byte.
    static final int END = -1;

    private static final byte DELETE = 0x7F;

    private final long text;
    private final int length;
    private final long end;
    private final DataType target;
    private long position;
    private boolean failed;

    TextCursor(long text, int length, DataType target) {
        long first = text;
        long last = text + length;
        while (first < last && isBlank(Memory.getByte(first))) {
            first++;
        }
        while (first < last && isBlank(Memory.getByte(last - 1))) {
            last--;
        }
        this.text = text;
        this.length = length;
        this.target = target;
        position = first;
        end = last;
    }

    int remaining() {
        return (int) (end - position);
    }

    int peek() {
        return position < end ? Byte.toUnsignedInt(Memory.getByte(position)) : END;
    }

    boolean take(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    /// Takes a sign if there is one, and tells whether it was a minus.
    boolean takeMinus() {
        return !take('+') && take('-');
    }

    boolean atDigit() {
        int symbol = peek();
        return symbol >= '0' && symbol <= '9';
    }

    int takeDigit() {
        return Memory.getByte(position++) - '0';
    }

    /// Takes a number that must have from `fewest` to `most` digits.
    int takeNumber(int fewest, int most) {
        int value = 0;
        int digits = 0;
        for (; atDigit(); digits++) {
            value = value * 10 + takeDigit();
        }
        require(digits >= fewest && digits <= most);
        return value;
    }

    String rest() {
        return Utf8.decode(position, remaining());
    }

    /// Whether something is left, and all of it is digits, bytes beyond ASCII, or among `others` in either case.
    boolean hasOnlyDigitsAnd(String others) {
        for (long at = position; at < end; at++) {
            byte symbol = Memory.getByte(at);
            if (symbol >= 0 && (symbol < '0' || symbol > '9') && others.indexOf(symbol | 0x20) < 0) {
                return false;
            }
        }
        return position < end;
    }

    /// Gives its argument.
    boolean require(boolean condition) {
        if (!condition) {
            failed = true;
            position = end;
        }
        return condition;
    }

    boolean hasFailed() {
        return failed;
    }

    /// Makes the result NULL, or throws, if a requirement has failed.
    void settle(FunctionContext context, OnBadText onBad) {
        if (onBad.fails(context, failed)) {
            throw Errors.invalidCast(Utf8.decode(text, length), target);
        }
    }

    private static boolean isBlank(byte symbol) {
        return (symbol >= 0 && symbol <= ' ') || symbol == DELETE;
    }
}
