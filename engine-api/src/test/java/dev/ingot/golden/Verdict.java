package dev.ingot.golden;

/// How a case came out.
enum Verdict {
    /// Spark's schema and rows.
    MATCH,
    /// 0A000, for the statement or for one that it depends on.
    REFUSED,
    /// Another answer, or another error in place of an answer.
    WRONG,
    /// An expected error, with Spark's SQLSTATE.
    SAME_ERROR,
    /// An expected error, with another SQLSTATE.
    OTHER_ERROR,
    /// An answer where Spark gives an error.
    ACCEPTED,
    /// Run by Spark under a legacy flag.
    SKIPPED
}
