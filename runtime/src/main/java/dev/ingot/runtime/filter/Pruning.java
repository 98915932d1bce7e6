package dev.ingot.runtime.filter;

import dev.ingot.runtime.filter.ScanFilter.CompareColumns;
import dev.ingot.runtime.filter.ScanFilter.CompareFloating;
import dev.ingot.runtime.filter.ScanFilter.CompareString;
import dev.ingot.runtime.filter.ScanFilter.InFloating;
import dev.ingot.runtime.filter.ScanFilter.InIntegers;
import dev.ingot.runtime.filter.ScanFilter.InKeys;
import dev.ingot.runtime.filter.ScanFilter.InRange;
import dev.ingot.runtime.filter.ScanFilter.InStrings;
import dev.ingot.runtime.filter.ScanFilter.IsNotNull;
import dev.ingot.runtime.filter.ScanFilter.IsNull;
import dev.ingot.runtime.filter.ScanFilter.Matches;
import dev.ingot.runtime.filter.ScanFilter.MayContain;
import dev.ingot.runtime.filter.ScanFilter.WithinCutoff;
import dev.ingot.runtime.filter.Zone.FloatingBounds;
import dev.ingot.runtime.filter.Zone.IntegerBounds;
import dev.ingot.runtime.filter.Zone.StringBounds;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/// Decides from [Zone]s alone that a run of rows need not be read.
public final class Pruning {
    /// The most words of a key bitmap that are searched for a set bit: far less work than filtering a morsel.
    private static final int MOST_WORDS_SEARCHED = 4096;

    private Pruning() {}

    /// False only if no row can pass all the filters.
    ///
    /// @param zones gives the zone of a column, numbered as the filters number them
    public static boolean mayMatch(List<ScanFilter> filters, IntFunction<Zone> zones) {
        for (ScanFilter filter : filters) {
            if (!mayMatch(filter, zones.apply(filter.column()), zones)) {
                return false;
            }
        }
        return true;
    }

    static boolean mayMatch(ScanFilter filter, Zone zone, IntFunction<Zone> zones) {
        if (filter.passesNull() && zone.mayHaveNulls()) {
            return true;
        }
        if (zone.allNull()) {
            return false;
        }
        Zone.Bounds bounds = zone.bounds();
        return switch (filter) {
            case IsNull _ -> false;
            case IsNotNull _, MayContain _ -> true;
            case InRange(var _, Range range, boolean negated) ->
                negated ? !range.contains(rangeOf(zone)) : range.overlaps(rangeOf(zone));
            case InIntegers(var _, var values, boolean negated) ->
                mayBeListed(rangeOf(zone).min(), rangeOf(zone).max(), values, negated);
            case InKeys(var _, KeySet keys, var _) -> mayHoldKey(rangeOf(zone), keys);
            case WithinCutoff(var _, Cutoff cutoff) -> cutoff.mayPassValues(zone);
            case CompareColumns(var _, CompareOp op, int right) -> mayCompare(zone, op, zones.apply(right));
            case CompareFloating(var _, CompareOp op, double value) ->
                !(bounds instanceof FloatingBounds(double min, double max))
                        || mayHold(op, compareFloating(min, value), compareFloating(max, value));
            case InFloating(var _, var values, boolean negated) ->
                negated || !(bounds instanceof FloatingBounds(double min, double max)) || isAnyWithin(values, min, max);
            case CompareString(var _, CompareOp op, Bytes value) ->
                !(bounds instanceof StringBounds(Bytes min, Bytes max))
                        || mayHold(op, min.compareTo(value), max.compareTo(value));
            case InStrings(var _, var values, boolean negated) ->
                !(bounds instanceof StringBounds(Bytes min, Bytes max)) || mayBeListed(min, max, values, negated);
            case Matches matches ->
                matches.negated()
                        || !(bounds instanceof StringBounds(Bytes min, Bytes max))
                        || (compareStart(min, matches.prefix()) <= 0 && compareStart(max, matches.prefix()) >= 0);
        };
    }

    private static Range rangeOf(Zone zone) {
        return zone.bounds() instanceof IntegerBounds(Range range) ? range : Range.ALL;
    }

    /// Whether `op` holds for some order from `least` to `greatest`, both results of a `compareTo`.
    private static boolean mayHold(CompareOp op, int least, int greatest) {
        return op.holds(least) || op.holds(greatest) || (least < 0 && greatest > 0 && op.holds(0));
    }

    private static boolean mayCompare(Zone leftZone, CompareOp op, Zone rightZone) {
        Range left = rangeOf(leftZone);
        Range right = rangeOf(rightZone);
        return !rightZone.allNull()
                && mayHold(op, Long.compare(left.min(), right.max()), Long.compare(left.max(), right.min()));
    }

    private static <T extends Comparable<T>> boolean mayBeListed(T min, T max, List<T> values, boolean negated) {
        if (negated) {
            return !min.equals(max) || !values.contains(min);
        }
        for (T value : values) {
            if (min.compareTo(value) <= 0 && value.compareTo(max) <= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAnyWithin(List<Double> values, double min, double max) {
        for (double value : values) {
            if (compareFloating(min, value) <= 0 && compareFloating(value, max) <= 0) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayHoldKey(Range zone, KeySet keys) {
        Range range = keys.range();
        if (!range.overlaps(zone)) {
            return false;
        }
        if (!(keys instanceof KeySet.Bitmap bitmap)) {
            return true;
        }
        long first = Math.max(zone.min(), range.min()) - range.min();
        long last = Math.min(zone.max(), range.max()) - range.min();
        if ((last - first) >>> 6 > MOST_WORDS_SEARCHED) {
            return true;
        }
        long wanted = -1L << first;
        for (long word = first >>> 6; word < last >>> 6; word++) {
            if ((Memory.getLong(bitmap.bits() + (word << 3)) & wanted) != 0) {
                return true;
            }
            wanted = -1L;
        }
        return (Memory.getLong(bitmap.bits() + (last >>> 6 << 3)) & wanted & -1L >>> ~last) != 0;
    }

    /// Adding zero turns a negative zero positive.
    private static int compareFloating(double a, double b) {
        return Double.compare(a + 0.0, b + 0.0);
    }

    /// Compares as much of `bound` as `prefix` is long.
    private static int compareStart(Bytes bound, Bytes prefix) {
        int length = Math.min(bound.length(), prefix.length());
        return Arrays.compareUnsigned(bound.toArray(), 0, length, prefix.toArray(), 0, prefix.length());
    }
}
