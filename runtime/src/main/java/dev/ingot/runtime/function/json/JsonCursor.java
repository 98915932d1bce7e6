package dev.ingot.runtime.function.json;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/// Walks JSON text off the heap. The text is followed by [#PADDING] zeros, which no token takes, so no step tests for
/// the end. For one thread.
public abstract class JsonCursor {
    public static final int PADDING = 2 * Long.BYTES;

    protected static final List<String> NOT_FINITE = List.of("NaN", "Infinity", "-Infinity");

    public long next;
    /// The last string without its quotes, or the last other token.
    public long token;
    public int length;
    /// Whether the last string has an escape, or a tab that should have one.
    public boolean escaped;
    /// The digits of the last number before and after its point; -1 after it if the number has an exponent.
    public int whole;
    public int scale;
    /// Where those digits start.
    public long digits;

    /// Set whenever white space is passed.
    boolean spaced;

    private final int paddingOfCopies;
    private final int halfPair;
    private long base;
    private long end;

    /// Makes a cursor without text.
    ///
    /// @param paddingOfCopies how many bytes may be read past a string that was unescaped
    /// @param halfPair the character that stands for an escaped surrogate without its partner
    protected JsonCursor(int paddingOfCopies, int halfPair) {
        this.paddingOfCopies = paddingOfCopies;
        this.halfPair = halfPair;
    }

    public final void open(long text, int textLength, int start) {
        base = text;
        end = text + textLength;
        next = text + start;
    }

    public final int position() {
        return (int) (next - base);
    }

    public final void seek(int position) {
        next = base + position;
    }

    public final boolean atEnd() {
        return next >= end;
    }

    /// Moves to the next byte that is not white space, and gives it.
    public final byte peek() {
        byte symbol = Memory.getByte(next);
        return symbol > ' ' ? symbol : skipSpace();
    }

    private byte skipSpace() {
        spaced = true;
        long at = next;
        while (isSpace(Memory.getByte(at))) {
            at++;
        }
        next = at;
        return Memory.getByte(at);
    }

    public static boolean isSpace(byte symbol) {
        return symbol == ' ' || symbol == '\n' || symbol == '\r' || symbol == '\t';
    }

    public final boolean take(char symbol) {
        if (peek() != symbol) {
            return false;
        }
        next++;
        return true;
    }

    public final void expect(char symbol) {
        if (!take(symbol)) {
            throw unexpected("'" + symbol + "'");
        }
    }

    /// Takes the bracket at the cursor, and says whether anything comes before the one that closes it.
    public boolean enter(char closing) {
        next++;
        return !take(closing);
    }

    /// After a member or an element, says whether another follows.
    public boolean hasMore(char closing) {
        if (take(',')) {
            return true;
        }
        if (!take(closing)) {
            throw unexpected("',' or '" + closing + "'");
        }
        return false;
    }

    /// Reads the string whose opening quote is at the cursor.
    public final void string() {
        long at = next + 1;
        token = at;
        escaped = false;
        while (true) {
            long stops = specials(Memory.getLong(at));
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(stops) >>> 3;
            if (Memory.getByte(at) == '"') {
                length = (int) (at - token);
                next = at + 1;
                return;
            }
            at = afterEscape(at);
        }
    }

    /// The lowest bit that is set lies in the word's first quote, backslash or control character.
    static long specials(long word) {
        long quotes = word ^ ('"' * EACH_BYTE);
        long backslashes = word ^ ('\\' * EACH_BYTE);
        return ((quotes - EACH_BYTE) | (backslashes - EACH_BYTE) | (word - ' ' * EACH_BYTE)) & ~word & HIGH_BITS;
    }

    private long afterEscape(long at) {
        next = at;
        escaped = true;
        if (Memory.getByte(at) == '\t' && takesTabs()) {
            return at + 1;
        }
        if (Memory.getByte(at) != '\\') {
            throw unexpected("the string's closing quote");
        }
        byte kind = Memory.getByte(++next);
        if ("\"\\/bfnrtu".indexOf(kind) < 0) {
            throw unexpected("an escape such as \\n");
        }
        for (int digit = 0; kind == 'u' && digit < 4; digit++) {
            if (!HexFormat.isHexDigit(Memory.getByte(++next) & 0xFF)) {
                throw unexpected("a hexadecimal digit");
            }
        }
        return next + 1;
    }

    /// Makes the last string a copy without its escapes, if it has any.
    public final void unescape(Arena arena) {
        if (!escaped) {
            return;
        }
        long copy = arena.allocate((long) length + paddingOfCopies);
        long target = copy;
        for (long at = token; at < token + length; ) {
            byte symbol = Memory.getByte(at++);
            if (symbol != '\\') {
                Memory.putByte(target++, symbol);
                continue;
            }
            symbol = Memory.getByte(at++);
            if (symbol != 'u') {
                int control = "bfnrt".indexOf(symbol);
                Memory.putByte(target++, control < 0 ? symbol : (byte) "\b\f\n\r\t".charAt(control));
                continue;
            }
            char unit = unit(at);
            at += 4;
            int codePoint = Character.isSurrogate(unit) ? halfPair : unit;
            if (Memory.getShort(at) == ('\\' | 'u' << 8) && Character.isSurrogatePair(unit, unit(at + 2))) {
                codePoint = Character.toCodePoint(unit, unit(at + 2));
                at += 6;
            }
            for (byte part : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) {
                Memory.putByte(target++, part);
            }
        }
        token = copy;
        length = (int) (target - copy);
        escaped = false;
    }

    private static char unit(long digits) {
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            unit = unit << 4 | HexFormat.fromHexDigit(Memory.getByte(digits + i));
        }
        return (char) unit;
    }

    /// Reads a number, or one of the words that Python writes for those that are not finite.
    public final void number() {
        token = next;
        long at = next + (Memory.getByte(next) == '-' ? 1 : 0);
        digits = at;
        whole = countDigits(at);
        scale = 0;
        if (whole == 0) {
            word(NOT_FINITE.get(Memory.getByte(at) == 'N' ? 0 : at == token ? 1 : 2));
            scale = -1;
            return;
        }
        next = at + whole;
        if (Memory.getByte(next) == '.') {
            next++;
            scale = requireDigits();
        }
        if ((Memory.getByte(next) | 0x20) == 'e') {
            byte sign = Memory.getByte(++next);
            next += sign == '+' || sign == '-' ? 1 : 0;
            requireDigits();
            scale = -1;
        }
        length = (int) (next - token);
    }

    public final void word(String word) {
        token = next;
        length = word.length();
        for (int i = 0; i < word.length(); i++, next++) {
            if (Memory.getByte(next) != word.charAt(i)) {
                next = atEnd() ? next : token;
                throw unexpected("a value");
            }
        }
    }

    /// Passes over a value, which becomes the token. It is not checked.
    public final void skipValue() {
        byte symbol = peek();
        long start = next;
        if (symbol == '"') {
            string();
        } else if ((symbol | 0x20) == '{') {
            skipNested();
        } else {
            skipScalar();
        }
        token = start;
        length = (int) (next - start);
    }

    /// A number or a word ends at a comma, a closing bracket or white space.
    private void skipScalar() {
        long at = next;
        long stops;
        do {
            long word = Memory.getLong(at);
            long commas = word ^ (',' * EACH_BYTE);
            long brackets = (word | 0x20 * EACH_BYTE) ^ ('}' * EACH_BYTE);
            stops = ((commas - EACH_BYTE) | (brackets - EACH_BYTE) | (word - '!' * EACH_BYTE)) & ~word & HIGH_BITS;
            at += Long.numberOfTrailingZeros(stops) >>> 3;
        } while (stops == 0);
        if (at == next) {
            throw unexpected("a value");
        }
        next = at;
    }

    private void skipNested() {
        int depth = 0;
        do {
            byte symbol = Memory.getByte(next);
            if (symbol == '"') {
                string();
            } else if (symbol == 0) {
                throw unexpected("a closing bracket");
            } else {
                depth += (symbol | 0x20) == '{' ? 1 : (symbol | 0x20) == '}' ? -1 : 0;
                next++;
            }
        } while (depth > 0);
    }

    private int requireDigits() {
        int count = countDigits(next);
        if (count == 0) {
            throw unexpected("a digit");
        }
        next += count;
        return count;
    }

    private static int countDigits(long text) {
        for (int count = 0; ; count += Long.BYTES) {
            long values = Memory.getLong(text + count) ^ ('0' * EACH_BYTE);
            long others = ((values + 0x76 * EACH_BYTE) | values) & HIGH_BITS;
            if (others != 0) {
                return count + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
    }

    /// Whether a string may hold a tab without an escape.
    protected boolean takesTabs() {
        return true;
    }

    /// What to throw when the text at the cursor is not what the grammar wants.
    public abstract RuntimeException unexpected(String wanted);
}
