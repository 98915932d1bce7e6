package dev.ingot.planner.parser;

import org.antlr.v4.runtime.Token;

/// Reads the text between a string's quotes, with Spark's escapes.
final class StringLiterals {
    private StringLiterals() {}

    static String read(Token token) {
        String text = token.getText();
        char quote = text.charAt(0);
        int end = text.length() - 1;
        if (quote == 'r' || quote == 'R') {
            return text.substring(2, end);
        }
        StringBuilder value = new StringBuilder(end);
        int at = 1;
        while (at < end) {
            char next = text.charAt(at);
            if (next == '\\') {
                at = escape(text, at + 1, value);
            } else {
                value.append(next);
                at += next == quote ? 2 : 1;
            }
        }
        return value.toString();
    }

    /// Appends what the escape at `at`, just after a backslash, stands for. Returns where the text goes on.
    private static int escape(String text, int at, StringBuilder value) {
        char first = text.charAt(at);
        int hexDigits = first == 'u' ? 4 : first == 'U' ? 8 : 0;
        int codePoint = hexDigits == 0 ? -1 : digits(text, at + 1, hexDigits, 16);
        if (codePoint >= 0) {
            value.appendCodePoint(codePoint);
            return at + 1 + hexDigits;
        }
        int octal = first == '0' || first == '1' ? digits(text, at, 3, 8) : -1;
        if (octal >= 0) {
            value.append((char) octal);
            return at + 3;
        }
        switch (first) {
            case '0' -> value.append('\0');
            case 'b' -> value.append('\b');
            case 'n' -> value.append('\n');
            case 'r' -> value.append('\r');
            case 't' -> value.append('\t');
            case 'Z' -> value.append((char) 0x1A);
            case '%', '_' -> value.append('\\').append(first); // stays escaped, for LIKE
            default -> value.append(first);
        }
        return at + 1;
    }

    /// The code point that `count` digits spell, or -1. The closing quote is no digit, so reading stops there.
    private static int digits(String text, int from, int count, int radix) {
        int number = 0;
        for (int i = from; i < from + count; i++) {
            int digit = Character.digit(text.charAt(i), radix);
            number = number * radix + digit;
            if (digit < 0 || number > Character.MAX_CODE_POINT) {
                return -1;
            }
        }
        return number;
    }
}
