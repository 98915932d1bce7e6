package dev.ingot.runtime.table;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/// Picks about [#ROWS] rows of a table: one from every `stride`, at a random place so that no period in the data
/// lines up with it. The same table always gives the same rows.
record Sampling(long stride) {
    static final int ROWS = 1000;

    static Sampling of(long tableRows) {
        return new Sampling(Math.max(1, Math.ceilDiv(tableRows, ROWS)));
    }

    /// Ascending positions below `rows`, for the run of rows that `seed` names. Each row is as likely as any other,
    /// even in a run shorter than the stride.
    LongStream pick(long seed, long rows) {
        SplittableRandom random = new SplittableRandom(seed);
        return LongStream.range(0, Math.ceilDiv(rows, stride))
                .map(stratum -> stratum * stride + random.nextLong(stride))
                .filter(row -> row >= 0 && row < rows);
    }

    /// About [#ROWS] of `rows`, or all of them if there are no more than that.
    static <T> List<T> thin(List<T> rows) {
        return of(rows.size())
                .pick(0, rows.size())
                .mapToObj(row -> rows.get((int) row))
                .toList();
    }
}
