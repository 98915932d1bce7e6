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
        Zone whole = null;
        for (Zone zone : zones) {
            if (!zone.allNull()) {
                whole = span(whole == null ? zone : whole, zone);
            }
        }
        return whole == null ? Zone.UNKNOWN : whole;
    }

    private static Zone span(Zone one, Zone other) {
        return switch (one.bounds()) {
            case Zone.IntegerBounds(Range these)
            when other.bounds() instanceof Zone.IntegerBounds(Range those) -> Zone.ofIntegers(true, these.span(those));
            case Zone.FloatingBounds(double min, double max)
            when other.bounds() instanceof Zone.FloatingBounds those ->
                Zone.ofFloating(
                        true, Double.compare(min, those.min()) < 0 ? min : those.min(), Math.max(max, those.max()));
            case null, default -> Zone.UNKNOWN;
        };
    }

    /// One zone for all the rows, which has bounds only for numbers.
    Zone whole() {
        return whole;
    }

    Zone get(int index) {
        Zone zone = others[index];
        return zone != null ? zone : Zone.ofIntegers(false, new Range(bounds[2 * index], bounds[2 * index + 1]));
    }
}
