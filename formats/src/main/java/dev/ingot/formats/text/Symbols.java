package dev.ingot.formats.text;

import dev.ingot.runtime.memory.Memory;

/// Reads a value's text from the left, without the spaces and tabs around it.
final class Symbols {
    private long next;
    private long end;

    void open(long text, int length) {
        next = text;
        end = text + length;
        skipBlanks();
        while (next < end && isBlank(Memory.getByte(end - 1))) {
            end--;
        }
    }

    long address() {
        return next;
    }

    int remaining() {
        return (int) (end - next);
    }

    void skip(int count) {
        next += count;
    }

    /// The next byte, or -1 at the end.
    int peek() {
        return next < end ? Byte.toUnsignedInt(Memory.getByte(next)) : -1;
    }

    boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    char next() {
        return (char) Memory.getByte(next++);
    }

    boolean take(int symbol) {
        boolean found = peek() == symbol;
        next += found ? 1 : 0;
        return found;
    }

    /// Takes a word in any case. Each of its characters, which are in lower case, stands for a byte.
    boolean take(String word) {
        if (remaining() < word.length()) {
            return false;
        }
        for (int i = 0; i < word.length(); i++) {
            int symbol = Byte.toUnsignedInt(Memory.getByte(next + i));
            if ((symbol >= 'A' && symbol <= 'Z' ? symbol - 'A' + 'a' : symbol) != word.charAt(i)) {
                return false;
            }
        }
        next += word.length();
        return true;
    }

    /// Takes a word if it is all that is left.
    boolean takeLast(String word) {
        return remaining() == word.length() && take(word);
    }

    /// Takes up to `most` digits, and gives their value, or -1 if there are fewer than `fewest`.
    int takeNumber(int fewest, int most) {
        int value = 0;
        int digits = 0;
        for (; digits < most && atDigit(); digits++) {
            value = value * 10 + next() - '0';
        }
        return digits < fewest ? -1 : value;
    }

    void skipBlanks() {
        while (isBlank(peek())) {
            next++;
        }
    }

    private static boolean isBlank(int symbol) {
        return symbol == ' ' || symbol == '\t';
    }
}
