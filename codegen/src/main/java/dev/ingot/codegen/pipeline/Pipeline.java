package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.Interval;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.program.Program;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    private final AtomicInteger morselsDone = new AtomicInteger();
    private final Timeline timeline = new Timeline();
    private volatile int morsels;
    private volatile @Nullable Interval compilation;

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

    /// Gets its class, for a run over all of its source.
    CompiledClass prepare(ClassCache cache) {
        long start = System.nanoTime();
        morsels = source.morselCount();
        CompiledClass compiled = cache.get(program.source());
        compilation = Interval.since(Interval.Kind.COMPILE, start);
        return compiled;
    }

    void addStep(long startNanos) {
        timeline.add(startNanos, System.nanoTime());
    }

    void endMorsel() {
        morselsDone.incrementAndGet();
    }

    /// The share of its morsels that are done.
    double fraction() {
        return morsels == 0 ? 1 : (double) morselsDone.get() / morsels;
    }

    List<Interval> intervals() {
        return Stream.concat(Stream.ofNullable(compilation), timeline.intervals().stream())
                .toList();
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
