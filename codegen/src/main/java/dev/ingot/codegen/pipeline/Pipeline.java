package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.program.Program;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/// A source and the program that its rows go through, with a tally of its work.
public final class Pipeline {
    private final String description;
    private final Source source;
    private final Program program;
    private final boolean waitsForEarlier;
    private final boolean feedsSink;
    private final LongAdder rows = new LongAdder();
    private final AtomicLong started = new AtomicLong(Long.MAX_VALUE);
    private final AtomicLong finished = new AtomicLong(Long.MIN_VALUE);

    Pipeline(String description, Source source, Program program, boolean waitsForEarlier, boolean feedsSink) {
        this.description = description;
        this.source = source;
        this.program = program;
        this.waitsForEarlier = waitsForEarlier;
        this.feedsSink = feedsSink;
    }

    public String description() {
        return description;
    }

    public Source source() {
        return source;
    }

    public Program program() {
        return program;
    }

    /// The rows that reached its end.
    public long rows() {
        return rows.sum();
    }

    /// The time from when the first thread started on it until the last one finished.
    public long nanos() {
        return finished.get() < started.get() ? 0 : finished.get() - started.get();
    }

    boolean waitsForEarlier() {
        return waitsForEarlier;
    }

    boolean feedsSink() {
        return feedsSink;
    }

    void addWork(long rowsOut, long startNanos, long endNanos) {
        rows.add(rowsOut);
        started.accumulateAndGet(startNanos, Math::min);
        finished.accumulateAndGet(endNanos, Math::max);
    }
}
