package dev.ingot.runtime.filter;

/// One condition in a thread's [FilterChain], and what has been measured of it. Time is counted in batches.
final class FilterStep {
    private static final int SHORTEST_PAUSE = 8;
    private static final int LONGEST_PAUSE = 256;

    /// One slow trial may be an interrupt or a dictionary's set-up, so it raises the cost by no more than this factor.
    private static final double STEEPEST_RISE = 1.25;

    /// The share of rows that a filter is credited with dropping even if it drops none, so that cost breaks the tie.
    private static final double LEAST_DROPPED = 1e-3;

    /// An optional filter is judged each time it has seen this many rows, and rests if more than a share of them
    /// passed.
    private static final int ROWS_JUDGED = 8192;

    private static final double USELESS_PASSING = 0.9;

    private final Condition condition;
    private final boolean optional;

    private double nanosPerRow = Double.POSITIVE_INFINITY;
    private double passing;
    private long nextTrial;
    private int trialPause = SHORTEST_PAUSE;

    private int rowsSeen;
    private int rowsPassed;
    private long restsUntil;
    private int restPause = SHORTEST_PAUSE;

    /// @param optional whether rows that fail may be let through
    FilterStep(Condition condition, boolean optional) {
        this.condition = condition;
        this.optional = optional;
    }

    /// The time it takes to drop a row. Independent filters are quickest in rising order of this.
    double rank() {
        return nanosPerRow / Math.max(1 - passing, LEAST_DROPPED);
    }

    boolean isResting(long now) {
        return now < restsUntil || condition.isIdle();
    }

    boolean isDueForTrial(long now) {
        return now >= nextTrial && !isResting(now);
    }

    void apply(long now, BatchColumns batch, Survivors survivors, Workspace workspace) {
        int before = survivors.count();
        condition.apply(batch, survivors, workspace);
        if (optional) {
            judge(now, before, survivors.count());
        }
    }

    /// Takes the measurements of a run on a whole batch. Trials grow rarer as the scan goes on.
    void recordTrial(long now, int rows, int passed, long nanos) {
        double share = (double) passed / rows;
        passing = nextTrial == 0 ? share : (passing + share) / 2;
        nanosPerRow = Math.min((nanos + 1.0) / rows, nanosPerRow * STEEPEST_RISE);
        nextTrial = now + trialPause;
        trialPause = Math.min(2 * trialPause, LONGEST_PAUSE);
    }

    private void judge(long now, int seen, int passed) {
        rowsSeen += seen;
        rowsPassed += passed;
        if (rowsSeen < ROWS_JUDGED) {
            return;
        }
        if (rowsPassed > USELESS_PASSING * rowsSeen) {
            restPause = Math.min(2 * restPause, LONGEST_PAUSE);
            restsUntil = now + restPause;
        } else {
            restPause = SHORTEST_PAUSE;
        }
        rowsSeen = 0;
        rowsPassed = 0;
    }
}
