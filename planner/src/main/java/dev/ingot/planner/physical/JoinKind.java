package dev.ingot.planner.physical;

/// Which rows a [PhysicalJoin] gives, in terms of the side that is kept (build) and the side that streams (probe).
public enum JoinKind {
    INNER,
    PROBE_OUTER,
    BUILD_OUTER,
    FULL_OUTER,
    PROBE_SEMI,
    PROBE_ANTI,
    BUILD_SEMI,
    BUILD_ANTI,
    /// `probe NOT IN (build)`, on one key and with no other condition.
    NULL_AWARE_ANTI,
    /// Each probe row once, with a mark that says whether it has a match.
    MARK,
    /// [#PROBE_OUTER], failing when a probe row has two matches.
    SINGLE;

    public boolean outputsProbe() {
        return this != BUILD_SEMI && this != BUILD_ANTI;
    }

    public boolean outputsBuild() {
        return this != PROBE_SEMI && this != PROBE_ANTI && this != NULL_AWARE_ANTI && this != MARK;
    }
}
