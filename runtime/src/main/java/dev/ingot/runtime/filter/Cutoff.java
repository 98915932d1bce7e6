package dev.ingot.runtime.filter;

import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import org.jspecify.annotations.Nullable;

/// The value of its first key beyond which a running top-N has no use for rows. The top-N's threads tighten it while
/// scans apply it, as a [ScanFilter.WithinCutoff]. It never loosens, so one that is out of date is still right.
public final class Cutoff {
    /// What passes at one moment.
    ///
    /// @param values the test of values, whose column means nothing; null if only NULLs pass
    record Bound(@Nullable ScanFilter values) {}

    private final boolean ascending;
    private final boolean nullsFirst;
    private final boolean keepsTies;
    private volatile @Nullable Bound bound;

    /// @param keepsTies whether further keys may prefer a row that has the very value
    public Cutoff(boolean ascending, boolean nullsFirst, boolean keepsTies) {
        this.ascending = ascending;
        this.nullsFirst = nullsFirst;
        this.keepsTies = keepsTies;
    }

    /// Notes that enough rows have been found that do not come after `value`.
    public void tighten(long value) {
        Range range = ascending == keepsTies ? new Range(Long.MIN_VALUE, value) : new Range(value, Long.MAX_VALUE);
        tighten(Zone.ofIntegers(false, new Range(value, value)), new ScanFilter.InRange(0, range, !keepsTies));
    }

    public void tighten(double value) {
        tighten(Zone.ofFloating(false, value, value), new ScanFilter.CompareFloating(0, comparison(), value));
    }

    public void tighten(Bytes value) {
        tighten(Zone.ofStrings(false, value, value), new ScanFilter.CompareString(0, comparison(), value));
    }

    /// Where NULLs come last, nothing comes after one, and so nothing is ruled out.
    public void tightenToNull() {
        if (nullsFirst) {
            tighten(Zone.ALL_NULL, null);
        }
    }

    /// Whether all the values of one zone are known to come before all those of another.
    public boolean prefers(Zone one, Zone other) {
        return one.bounds() instanceof Zone.IntegerBounds(Range these)
                && other.bounds() instanceof Zone.IntegerBounds(Range those)
                && (ascending ? these.max() < those.min() : these.min() > those.max());
    }

    /// Null while every row passes.
    @Nullable
    Bound bound() {
        return bound;
    }

    boolean passesNull() {
        return nullsFirst || bound == null;
    }

    /// False only if none of the zone's values passes, whatever its NULLs do.
    boolean mayPassValues(Zone zone) {
        Bound now = bound;
        return now == null || (now.values() != null && Pruning.mayMatch(now.values(), zone, _ -> zone));
    }

    /// Another thread may have found better rows, in which case `value` no longer passes.
    private synchronized void tighten(Zone value, @Nullable ScanFilter values) {
        if (Pruning.mayMatch(new ScanFilter.WithinCutoff(0, this), value, _ -> value)) {
            bound = new Bound(values);
        }
    }

    private CompareOp comparison() {
        CompareOp before = keepsTies ? CompareOp.LESS_OR_EQUAL : CompareOp.LESS;
        return ascending ? before : before.flip();
    }
}
