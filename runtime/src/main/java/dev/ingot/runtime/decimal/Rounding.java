package dev.ingot.runtime.decimal;

import java.math.RoundingMode;

/// Rounds the quotients of integers.
public final class Rounding {
    private Rounding() {}

    /// Divides by ten to the power of `digits`, from 1 to 18. No branch depends on the value, since none could be
    /// predicted.
    public static long dropDigits(long value, int digits, RoundingMode mode) {
        long sign = value >> 63;
        long magnitude = (value ^ sign) - sign;
        long divisor = PowersOfTen.low(digits);
        long quotient = PowersOfTen.divide(magnitude, digits);
        long largestDropped = mode == RoundingMode.HALF_UP
                ? (divisor >> 1) - 1
                : switch (mode) {
                    case HALF_EVEN -> (divisor >> 1) - (quotient & 1);
                    case CEILING -> divisor & sign;
                    case FLOOR -> divisor & ~sign;
                    case DOWN -> divisor;
                    default -> throw unused(mode);
                };
        long rounded = quotient + ((largestDropped - (magnitude - quotient * divisor)) >>> 63);
        return (rounded ^ sign) - sign;
    }

    /// Whether an inexact quotient, truncated so far, grows by one in magnitude.
    ///
    /// @param half how the dropped fraction compares with a half
    static boolean awayFromZero(RoundingMode mode, boolean negative, int half, long truncated) {
        if (mode == RoundingMode.HALF_UP) {
            return half >= 0;
        }
        return switch (mode) {
            case HALF_EVEN -> half > 0 || (half == 0 && (truncated & 1) != 0);
            case CEILING -> !negative;
            case FLOOR -> negative;
            case DOWN -> false;
            default -> throw unused(mode);
        };
    }

    private static IllegalArgumentException unused(RoundingMode mode) {
        return new IllegalArgumentException("SQL never rounds " + mode);
    }
}
