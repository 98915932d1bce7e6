package dev.ingot.runtime.decimal;

import java.math.RoundingMode;

/// A mutable register for the intermediates of decimal arithmetic: a sign and a 256-bit magnitude. For one thread.
///
/// A computation starts with [#set] or [#setProduct], and ends by testing [#fits] and reading [#low] and [#high].
/// Operands are [Int128] values of at most 38 digits.
public final class Int256 {
    private static final int WORDS = 4;

    /// The magnitude, least significant word first.
    private final long[] words = new long[WORDS];

    private boolean negative;
    private boolean overflowed;
    private long remainderLow;
    private long remainderHigh;

    public Int256 set(long low, long high) {
        negative = high < 0;
        overflowed = false;
        setMagnitude(Int128.absLow(low, high), Int128.absHigh(low, high));
        return this;
    }

    public Int256 setProduct(long aLow, long aHigh, long bLow, long bHigh) {
        set(aLow, aHigh);
        long a0 = words[0];
        long a1 = words[1];
        long b1 = Int128.absHigh(bLow, bHigh);
        multiplyMagnitude(Int128.absLow(bLow, bHigh));
        addMagnitude(1, a0 * b1, Math.unsignedMultiplyHigh(a0, b1));
        addMagnitude(2, a1 * b1, Math.unsignedMultiplyHigh(a1, b1));
        negative ^= bHigh < 0;
        return this;
    }

    public Int256 add(long low, long high) {
        long magnitudeLow = Int128.absLow(low, high);
        long magnitudeHigh = Int128.absHigh(low, high);
        if (negative == high < 0) {
            addMagnitude(0, magnitudeLow, magnitudeHigh);
        } else {
            // x - y is the complement of (the complement of x) + y, which carries out exactly when y is the larger.
            complement();
            if (carriesOut(0, magnitudeLow, magnitudeHigh)) {
                negative = !negative;
                addMagnitude(0, 1, 0);
            } else {
                complement();
            }
        }
        return this;
    }

    /// Multiplies by ten to the power of `digits`, which rounds by `mode` if they are negative.
    public Int256 shift(int digits, RoundingMode mode) {
        for (int left = digits; left > 0; left -= PowersOfTen.MAX_LONG_EXPONENT) {
            multiplyMagnitude(PowersOfTen.low(Math.min(left, PowersOfTen.MAX_LONG_EXPONENT)));
        }
        int dropped = -digits;
        for (; dropped > PowersOfTen.MAX_EXPONENT; dropped--) {
            // An inexact quotient is made odd, so that the last step does not take it for a tie or an exact value.
            divideMagnitude(10, 0);
            words[0] |= remainderLow == 0 ? 0 : 1;
        }
        return dropped > 0 ? divide(PowersOfTen.low(dropped), PowersOfTen.high(dropped), mode) : this;
    }

    /// Divides by a value that is not zero.
    public Int256 divide(long low, long high, RoundingMode mode) {
        long divisorLow = Int128.absLow(low, high);
        long divisorHigh = Int128.absHigh(low, high);
        negative ^= high < 0;
        divideMagnitude(divisorLow, divisorHigh);
        if ((remainderLow | remainderHigh) != 0) {
            long restHigh = Int128.subtractHigh(divisorLow, divisorHigh, remainderLow, remainderHigh);
            int half = Int128.compare(remainderLow, remainderHigh, divisorLow - remainderLow, restHigh);
            if (Rounding.awayFromZero(mode, negative, half, words[0])) {
                addMagnitude(0, 1, 0);
            }
        }
        return this;
    }

    /// Keeps the remainder of a division by a value that is not zero. The sign stays.
    public Int256 remainder(long low, long high) {
        divideMagnitude(Int128.absLow(low, high), Int128.absHigh(low, high));
        setMagnitude(remainderLow, remainderHigh);
        return this;
    }

    /// Whether every step was exact in 256 bits, and the value has at most `precision` digits.
    public boolean fits(int precision) {
        return !overflowed && (words[2] | words[3]) == 0 && words[1] >= 0 && Int128.fits(words[0], words[1], precision);
    }

    public boolean fitsLong() {
        return fits(PowersOfTen.MAX_EXPONENT) && Int128.fitsLong(low(), high());
    }

    public long low() {
        return negative ? -words[0] : words[0];
    }

    public long high() {
        return negative ? Int128.negateHigh(words[0], words[1]) : words[1];
    }

    private void setMagnitude(long low, long high) {
        words[0] = low;
        words[1] = high;
        words[2] = 0;
        words[3] = 0;
    }

    private void complement() {
        for (int i = 0; i < WORDS; i++) {
            words[i] = ~words[i];
        }
    }

    private void addMagnitude(int firstWord, long low, long high) {
        overflowed |= carriesOut(firstWord, low, high);
    }

    /// Adds an unsigned 128-bit value at a word of the magnitude.
    private boolean carriesOut(int firstWord, long low, long high) {
        long carry = 0;
        for (int i = firstWord; i < WORDS; i++) {
            long addend = i == firstWord ? low : i == firstWord + 1 ? high : 0;
            long sum = words[i] + addend + carry;
            carry = Int128.carry(words[i], addend, sum);
            words[i] = sum;
        }
        return carry != 0;
    }

    private void multiplyMagnitude(long factor) {
        long carry = 0;
        for (int i = 0; i < WORDS; i++) {
            long word = words[i];
            long product = word * factor;
            words[i] = product + carry;
            carry = Math.unsignedMultiplyHigh(word, factor) + Int128.carry(product, carry, words[i]);
        }
        overflowed |= carry != 0;
    }

    /// Long division, a word at a time, by a positive divisor. The remainder stays below the divisor throughout.
    private void divideMagnitude(long divisorLow, long divisorHigh) {
        remainderLow = 0;
        remainderHigh = 0;
        for (int i = WORDS - 1; i >= 0; i--) {
            long next = words[i];
            long quotient = divisorHigh == 0
                    ? WordDivision.divideTwoWords(remainderLow, next, divisorLow)
                    : WordDivision.divideThreeWords(remainderHigh, remainderLow, next, divisorLow, divisorHigh);
            long productHigh = Int128.multiplyHigh(quotient, 0, divisorLow, divisorHigh);
            remainderHigh = Int128.subtractHigh(next, remainderLow, quotient * divisorLow, productHigh);
            remainderLow = next - quotient * divisorLow;
            words[i] = quotient;
        }
    }
}
