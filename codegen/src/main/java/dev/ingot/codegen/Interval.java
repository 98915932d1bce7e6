package dev.ingot.codegen;

/// A stretch of time that a thread spent on a pipeline, by [System#nanoTime()].
public record Interval(Kind kind, long threadId, String threadName, long start, long end) {
    public enum Kind {
        /// Getting its class, from the compiler or the cache.
        COMPILE,
        RUN,
        /// Completing its sink. Other threads may have helped.
        FINISH
    }

    /// From `start` until now, on this thread.
    public static Interval since(Kind kind, long start) {
        Thread thread = Thread.currentThread();
        return new Interval(kind, thread.threadId(), thread.getName(), start, System.nanoTime());
    }
}
