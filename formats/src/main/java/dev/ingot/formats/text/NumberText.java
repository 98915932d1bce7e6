package dev.ingot.formats.text;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;

/// Reads a number as people write it, with a point or a comma for its fraction and perhaps with its thousands grouped.
/// The fields describe the last number that was read.
final class NumberText {
    private static final int LONGEST = 400;
    private static final int LARGEST_EXPONENT = 309;
    private static final int SMALLEST_EXPONENT = -325;
    /// With a plus sign, so many digits are a telephone number.
    private static final int PHONE_DIGITS = 7;

    // In UTF-8: the typographic minus, the no-break space and the narrow one.
    private static final String MINUS = "\u00E2\u0088\u0092";
    private static final String NO_BREAK_SPACE = "\u00C2\u00A0";
    private static final String NARROW_SPACE = "\u00E2\u0080\u00AF";

    int wholeDigits;
    int scale;
    int significantDigits;
    /// Whether it has an exponent, or is NaN or infinite.
    boolean floating;
    boolean grouped;
    /// Whether reading it as a number would lose a leading zero or a telephone number's plus.
    boolean code;

    private final Symbols symbols = new Symbols();
    /// The number as Java spells it.
    private final char[] plain = new char[LONGEST + 16];
    private int size;

    boolean read(long text, int length, byte mark) {
        symbols.open(text, length);
        if (symbols.remaining() > LONGEST) {
            return false;
        }
        size = 0;
        wholeDigits = 0;
        scale = 0;
        significantDigits = 0;
        floating = false;
        grouped = false;
        code = false;
        boolean plus = symbols.take('+');
        if (!plus && (symbols.take('-') || symbols.take(MINUS))) {
            plain[size++] = '-';
        }
        if (!symbols.atDigit() && symbols.peek() != mark) {
            return readSpecial();
        }
        boolean zero = symbols.peek() == '0';
        wholeDigits = takeDigits();
        while (symbols.remaining() > 0 && takeGroupMark(mark)) {
            if (zero || (!grouped && wholeDigits > 3) || takeDigits() != 3) {
                return false;
            }
            grouped = true;
            wholeDigits += 3;
        }
        code = (zero && wholeDigits > 1) || (plus && wholeDigits >= PHONE_DIGITS);
        if (symbols.take(mark)) {
            plain[size++] = '.';
            scale = takeDigits();
            if (scale == 0) {
                return false;
            }
        }
        return symbols.remaining() == 0 || (symbols.take("e") && readExponent());
    }

    double toDouble() {
        return NumberInput.parseDouble(plain, 0, size, true);
    }

    float toFloat() {
        return NumberInput.parseFloat(plain, 0, size, true);
    }

    boolean isSpecial() {
        return floating && wholeDigits + scale == 0;
    }

    BigDecimal toBigDecimal() {
        return new BigDecimal(plain, 0, size);
    }

    private boolean takeGroupMark(byte mark) {
        return symbols.take(mark == '.' ? ',' : '.')
                || (symbols.peek() > Byte.MAX_VALUE && (symbols.take(NO_BREAK_SPACE) || symbols.take(NARROW_SPACE)));
    }

    private int takeDigits() {
        int first = size;
        while (symbols.atDigit()) {
            char digit = symbols.next();
            significantDigits += digit != '0' || significantDigits > 0 ? 1 : 0;
            plain[size++] = digit;
        }
        return size - first;
    }

    /// A number that a double would turn into an infinity or a zero is not taken for one.
    private boolean readExponent() {
        int sign = !symbols.take('+') && symbols.take('-') ? -1 : 1;
        int exponent = symbols.takeNumber(1, 3);
        append("E" + sign * exponent);
        floating = true;
        int magnitude = sign * exponent + significantDigits - scale;
        return exponent >= 0
                && symbols.remaining() == 0
                && magnitude > SMALLEST_EXPONENT
                && (magnitude < LARGEST_EXPONENT || Double.isFinite(toDouble()));
    }

    private boolean readSpecial() {
        floating = true;
        if (symbols.takeLast("nan")) {
            append("NaN");
            return true;
        }
        append("Infinity");
        return symbols.takeLast("inf") || symbols.takeLast("infinity");
    }

    private void append(String text) {
        text.getChars(0, text.length(), plain, size);
        size += text.length();
    }
}
