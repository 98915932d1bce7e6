package dev.ingot.runtime.table;

import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.type.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The [Zone] of one column for every [RowGroupScan#ZONE_ROWS] rows of a row group.
public final class ZoneMap {
    /// The least and greatest value of each zone of integers without NULLs. Following references to them would cost a
    /// scan more cache misses than the zones that it skips.
    private final long[] bounds;

    /// The zones that [#bounds] does not describe.
    private final @Nullable Zone[] others;

    private final Zone whole;

    ZoneMap(List<Zone> zones) {
        bounds = new long[2 * zones.size()];
        others = new Zone[zones.size()];
        for (int i = 0; i < zones.size(); i++) {
            Zone zone = zones.get(i);
            if (!zone.mayHaveNulls() && zone.bounds() instanceof Zone.IntegerBounds(Range range)) {
                bounds[2 * i] = range.min();
                bounds[2 * i + 1] = range.max();
            } else {
                others[i] = zone;
            }
        }
        whole = span(zones);
    }

    private static Zone span(List<Zone> zones) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (Zone zone : zones) {
            if (zone.bounds() instanceof Zone.IntegerBounds(Range range)) {
                min = Math.min(min, range.min());
                max = Math.max(max, range.max());
            } else if (!zone.allNull()) {
                return Zone.UNKNOWN;
            }
        }
        return min <= max ? Zone.ofIntegers(true, new Range(min, max)) : Zone.UNKNOWN;
    }

    /// One zone for all the rows, which has bounds only for integers.
    Zone whole() {
        return whole;
    }

    Zone get(int index) {
        Zone zone = others[index];
        return zone != null ? zone : Zone.ofIntegers(false, new Range(bounds[2 * index], bounds[2 * index + 1]));
    }
}
