package dev.ingot.jmh.optimizer;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.tpch.Answer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// An [Optimization]'s query, from SQL text to the last cell, with it on or off. The answer must be the same both ways.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class OptimizerBenchmark {
    @Param
    public Optimization optimization = Optimization.JOIN_ORDER;

    @Param({"true", "false"})
    public boolean on;

    @Param("6000000")
    public long sales;

    private final Engine engine = Engine.open();
    private final Session with = engine.openSession();
    private final Session without = engine.openSession();

    @Setup
    public void load() {
        Optimization.createTables(sales).forEach(with::execute);
        optimization.settingsForOff().forEach(without::set);
    }

    @Benchmark
    public Answer run() {
        return Answer.of(on ? with : without, optimization.query());
    }

    /// Comes last, so that the other plan cannot steer the JIT.
    @TearDown
    public void compareAnswers() {
        try (engine) {
            Answer.of(with, optimization.query())
                    .differenceFrom(Answer.of(without, optimization.query()))
                    .ifPresent(difference -> {
                        throw new IllegalStateException(optimization.title() + " changes the answer: " + difference);
                    });
        }
    }
}
