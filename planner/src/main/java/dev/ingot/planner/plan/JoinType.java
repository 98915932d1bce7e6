package dev.ingot.planner.plan;

/// Which rows a [Join] gives.
public enum JoinType {
    INNER,
    LEFT_OUTER,
    RIGHT_OUTER,
    FULL_OUTER,
    LEFT_SEMI,
    LEFT_ANTI,
    /// Each left row once, with a mark that is true if it has a match and false otherwise.
    MARK,
    /// A left outer join that fails if a left row has two matches, as a scalar subquery must.
    SINGLE;

    public boolean outputsRight() {
        return this != LEFT_SEMI && this != LEFT_ANTI && this != MARK;
    }

    /// Whether a left row that has no match comes out.
    public boolean keepsUnmatchedLeft() {
        return this != INNER && this != LEFT_SEMI && this != RIGHT_OUTER;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT_OUTER || this == FULL_OUTER;
    }
}
