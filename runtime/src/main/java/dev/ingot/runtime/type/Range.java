package dev.ingot.runtime.type;

/// The integers from `min` to `max`, both included. Decimals are unscaled, and booleans are 0 and 1.
public record Range(long min, long max) {
    public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

    public Range {
        if (min > max) {
            throw new IllegalArgumentException("a range cannot run from " + min + " to " + max);
        }
    }

    /// How many integers it holds, or `Long.MAX_VALUE` if there are more than that.
    public long size() {
        long size = max - min + 1;
        return size <= 0 ? Long.MAX_VALUE : size;
    }

    public boolean contains(Range other) {
        return min <= other.min && other.max <= max;
    }

    public boolean overlaps(Range other) {
        return min <= other.max && other.min <= max;
    }

    public Range span(Range other) {
        return new Range(Math.min(min, other.min), Math.max(max, other.max));
    }

    /// The integers in both, of which there must be some.
    public Range intersect(Range other) {
        long least = Math.max(min, other.min);
        long greatest = Math.min(max, other.max);
        return new Range(least, greatest);
    }
}
