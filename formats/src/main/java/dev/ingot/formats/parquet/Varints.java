package dev.ingot.formats.parquet;

/// Reads an unsigned integer of up to five bytes, seven bits in each, from the low end of a word.
final class Varints {
    private static final long STOP_BITS = 0x80_8080_8080L;

    private Varints() {}

    /// More than five if it is malformed.
    static int bytes(long word) {
        return (Long.numberOfTrailingZeros(~word & STOP_BITS) >>> 3) + 1;
    }

    /// Negative if it is malformed.
    static long value(long word) {
        long stops = ~word & STOP_BITS;
        long own = word & (stops ^ (stops - 1));
        long value = (own & 0x7F)
                | (own >>> 1 & 0x7FL << 7)
                | (own >>> 2 & 0x7FL << 14)
                | (own >>> 3 & 0x7FL << 21)
                | (own >>> 4 & 0x7FL << 28);
        return stops == 0 ? -1 : value;
    }
}
