package dev.ingot.runtime.exec;

/// What a step of work says about the next.
public enum Progress {
    MORE,
    /// Nothing can be done until [Job#wake()].
    BLOCKED,
    DONE
}
