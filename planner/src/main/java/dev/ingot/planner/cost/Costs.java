package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;

/// What the engine's operators cost, in rough nanoseconds for each row on one thread.
final class Costs {
    static final double READ_COLUMN = 0.4;
    static final double EXPRESSION = 0.7;
    static final double BITMAP_FILTER = 0.7;
    static final double BLOOM_FILTER = 2;
    static final double BLOOM_INSERT = 3;
    static final double DENSE_BUILD = 5;
    static final double HASHED_BUILD = 15;
    static final double KEEP_COLUMN = 1;
    static final double NEAR_PROBE = 2;
    static final double DUPLICATE = 3;
    static final double NESTED_LOOP_PAIR = 1.5;
    static final double STRING_KEY = 10;
    static final double RANGE_BUILD = 50;
    static final double RANGE_PROBE = 60;
    static final double MERGE_GROUP = 15;
    static final double SORT_COMPARISON = 3;
    /// Starting and finishing a stage, whatever its rows.
    static final double STAGE = 30_000;

    /// Integer keys within a range this long are indexed by a bitmap instead of being hashed.
    private static final long DENSE_RANGE = 1L << 28;

    private static final double CODED_VALUES = 1024;
    private static final double CACHED_ROWS = 1 << 16;
    private static final double UNCACHED_ROWS = 1 << 22;

    private Costs() {}

    static boolean isDense(ColumnEstimate key) {
        return key.range() != null && key.range().size() <= DENSE_RANGE;
    }

    /// Whether grouping by a key hashes and compares strings. One with few values is kept as dictionary codes.
    static boolean isDearKey(Expr key, Estimate input) {
        return key.type() == Primitive.STRING && input.of(key).domain() > CODED_VALUES;
    }

    static double scanFilter(ScanFilter filter, ColumnFormat column) {
        if (column.dictionary() != null || column.type().carrier() != Carrier.BYTES) {
            return 0.2;
        }
        return filter instanceof ScanFilter.Matches pattern
                        && !pattern.infixes().isEmpty()
                ? 8
                : 2;
    }

    static double randomProbe(double tableRows, boolean dense) {
        return dense ? byCacheMisses(tableRows, NEAR_PROBE, 8) : byCacheMisses(tableRows, 2 * NEAR_PROBE, 15);
    }

    static double hashedGrouping(double groups) {
        return byCacheMisses(groups, 5, 25);
    }

    private static double byCacheMisses(double rows, double cached, double uncached) {
        if (rows <= CACHED_ROWS) {
            return cached;
        }
        return cached + (uncached - cached) * Math.min(1, Math.sqrt((rows - CACHED_ROWS) / UNCACHED_ROWS));
    }
}
