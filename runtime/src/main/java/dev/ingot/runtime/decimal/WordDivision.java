package dev.ingot.runtime.decimal;

/// The steps of unsigned long division, each of which finds one 64-bit word of a quotient.
public final class WordDivision {
    private static final long HALF_WORD = 0xFFFF_FFFFL;

    private WordDivision() {}

    /// One quotient word, by Knuth's algorithm D: estimated from the divisor's leading 64 bits, then corrected.
    static long divideThreeWords(long top, long middle, long bottom, long divisorLow, long divisorHigh) {
        int shift = Long.numberOfLeadingZeros(divisorHigh);
        long leading = shiftLeft(divisorHigh, divisorLow, shift);
        long trailing = divisorLow << shift;
        long first = shiftLeft(top, middle, shift);
        long second = shiftLeft(middle, bottom, shift);
        long third = bottom << shift;

        long quotient = first == leading ? -1 : divideTwoWords(first, second, leading);
        long rest = second - quotient * leading;
        boolean restFitsWord = first != leading || !below(rest, leading);
        while (restFitsWord) {
            long excess = Math.unsignedMultiplyHigh(quotient, trailing);
            if (excess == rest ? !below(third, quotient * trailing) : below(excess, rest)) {
                break;
            }
            quotient--;
            rest += leading;
            restFitsWord = !below(rest, leading);
        }
        return quotient;
    }

    /// The unsigned quotient of `high:low`, where `high` is below the divisor, found 32 bits at a time.
    public static long divideTwoWords(long high, long low, long divisor) {
        if (divisor >>> 32 == 0) {
            // A divisor of one half needs no estimates, whose corrections cannot be predicted.
            long top = high << 32 | low >>> 32;
            long upper = Long.divideUnsigned(top, divisor);
            return upper << 32 | Long.divideUnsigned((top - upper * divisor) << 32 | (low & HALF_WORD), divisor);
        }
        if (high == 0) {
            return low == 0 ? 0 : Long.divideUnsigned(low, divisor);
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long normalized = divisor << shift;
        long top = shiftLeft(high, low, shift);
        long bottom = low << shift;
        long upper = divideThreeHalves(top, bottom >>> 32, normalized);
        long rest = (top << 32 | bottom >>> 32) - upper * normalized;
        return upper << 32 | divideThreeHalves(rest, bottom & HALF_WORD, normalized);
    }

    private static long divideThreeHalves(long top, long nextHalf, long divisor) {
        long leading = divisor >>> 32;
        long quotient = Math.min(Long.divideUnsigned(top, leading), HALF_WORD);
        long rest = top - quotient * leading;
        while (rest <= HALF_WORD && below(rest << 32 | nextHalf, quotient * (divisor & HALF_WORD))) {
            quotient--;
            rest += leading;
        }
        return quotient;
    }

    /// The upper word of `high:low` shifted left by 0 to 63 bits.
    private static long shiftLeft(long high, long low, int bits) {
        return high << bits | (low >>> 1) >>> (63 - bits);
    }

    private static boolean below(long a, long b) {
        return Long.compareUnsigned(a, b) < 0;
    }
}
