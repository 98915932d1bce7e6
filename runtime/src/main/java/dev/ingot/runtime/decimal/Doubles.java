package dev.ingot.runtime.decimal;

/// Passes between doubles and decimals without BigDecimal, where that is exact.
public final class Doubles {
    /// What [#roundQuickly] gives when only the double's digits can tell.
    public static final long UNDECIDED = Long.MIN_VALUE;

    private static final long EXACT_INTEGERS = 1L << 53;

    /// Below this, the errors of scaling and of the shortest decimal form together stay within the margin.
    private static final double QUICK_LIMIT = 1e13;

    private static final double MARGIN = 0.01;

    private Doubles() {}

    /// The double nearest to a decimal. One division of two exact doubles is correctly rounded.
    public static double ofDecimal(long low, long high, int scale) {
        boolean exact = Int128.fitsLong(low, high) && -EXACT_INTEGERS <= low && low <= EXACT_INTEGERS;
        return exact && scale <= PowersOfTen.MAX_LONG_EXPONENT
                ? (double) low / (double) PowersOfTen.low(scale)
                : Int128.toBigDecimal(low, high, scale).doubleValue();
    }

    /// The unscaled decimal nearest to `value`, unless that is large or close to a tie.
    public static long roundQuickly(double value, int scale) {
        if (scale < 0 || scale > PowersOfTen.MAX_LONG_EXPONENT) {
            return UNDECIDED;
        }
        double scaled = value * (double) PowersOfTen.low(scale);
        double nearest = Math.rint(scaled);
        return Math.abs(scaled) < QUICK_LIMIT && Math.abs(scaled - nearest) < 0.5 - MARGIN ? (long) nearest : UNDECIDED;
    }
}
