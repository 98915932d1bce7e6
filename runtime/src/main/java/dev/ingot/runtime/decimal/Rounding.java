package dev.ingot.runtime.decimal;

import java.math.RoundingMode;

/// Rounds the quotients of integers.
public final class Rounding {
    private Rounding() {}

    /// Divides by a positive divisor.
    public static long divide(long dividend, long divisor, RoundingMode mode) {
        long quotient = dividend / divisor;
        long remainder = Math.abs(dividend - quotient * divisor);
        boolean away = remainder != 0
                && awayFromZero(mode, dividend < 0, Long.compare(remainder, divisor - remainder), quotient);
        return away ? quotient + Long.signum(dividend) : quotient;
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
            default -> throw new IllegalArgumentException("SQL never rounds " + mode);
        };
    }
}
