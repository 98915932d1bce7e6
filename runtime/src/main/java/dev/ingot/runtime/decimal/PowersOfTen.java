package dev.ingot.runtime.decimal;

/// The powers of ten that fit in 128 bits.
public final class PowersOfTen {
    /// The largest exponent whose power fits in a `long`.
    public static final int MAX_LONG_EXPONENT = 18;

    public static final int MAX_EXPONENT = 38;

    private static final long[] LOW = new long[MAX_EXPONENT + 1];
    private static final long[] HIGH = new long[MAX_EXPONENT + 1];

    /// The leading 64 bits of each power's reciprocal, rounded up.
    private static final long[] RECIPROCALS = new long[MAX_LONG_EXPONENT + 1];

    static {
        LOW[0] = 1;
        for (int exponent = 1; exponent <= MAX_EXPONENT; exponent++) {
            LOW[exponent] = LOW[exponent - 1] * 10;
            HIGH[exponent] = Int128.multiplyHigh(LOW[exponent - 1], HIGH[exponent - 1], 10, 0);
        }
        for (int exponent = 1; exponent <= MAX_LONG_EXPONENT; exponent++) {
            RECIPROCALS[exponent] =
                    WordDivision.divideTwoWords(Long.highestOneBit(LOW[exponent]), 0, LOW[exponent]) + 1;
        }
    }

    private PowersOfTen() {}

    /// The lower half of the power, which is all of it up to [#MAX_LONG_EXPONENT].
    public static long low(int exponent) {
        return LOW[exponent];
    }

    /// Divides a magnitude of up to 2^63 by a power that fits a `long`, with a multiplication.
    public static long divide(long magnitude, int exponent) {
        return exponent == 0
                ? magnitude
                : Math.unsignedMultiplyHigh(magnitude, RECIPROCALS[exponent])
                        >>> (63 - Long.numberOfLeadingZeros(LOW[exponent]));
    }

    public static long high(int exponent) {
        return HIGH[exponent];
    }
}
