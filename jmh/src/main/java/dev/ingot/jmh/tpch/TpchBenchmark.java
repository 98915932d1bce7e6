package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.Answer;
import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// One TPC-H query on loaded tables in a JVM of its own, for error bars and profilers. Each iteration's last answer
/// is compared with DuckDB's.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class TpchBenchmark {
    @Param({
        "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20",
        "21", "22"
    })
    public int query;

    @Param({"ingot", "duckdb"})
    public String engine = "ingot";

    @Param("1")
    public double scale;

    /// 0 for every processor.
    @Param("0")
    public int threads;

    /// Ingot's settings, as `key=value;key=value`.
    @Param("")
    public String settings = "";

    private record Prepared(Contender contender, Trial trial, Answer expected) {}

    private @Nullable Prepared prepared;
    private Contender.Outcome last = new Contender.Failed("no query ran");

    @Setup
    public void load() {
        Dataset dataset = TpchDatasets.standard(Dataset.defaultRoot(), scale);
        Trial trial = new Trial(0, query, TpchQueries.text(query));
        int threadCount = threads == 0 ? Runtime.getRuntime().availableProcessors() : threads;
        List<String> statements = dataset.create("TABLE", TableNames.readBy(List.of(trial)));
        Answer expected;
        try (Contender reference = DuckDbContender.opening(dataset.checkpointed(), threadCount)) {
            expected = answerOf(reference.run(trial));
        }
        Contender contender = switch (engine) {
            case "ingot" -> IngotContender.running(statements, ingotSettings(threadCount));
            case "duckdb" -> DuckDbContender.running(statements, threadCount);
            default -> throw new IllegalArgumentException("the engine is ingot or duckdb, not " + engine);
        };
        prepared = new Prepared(contender, trial, expected);
    }

    private Map<String, String> ingotSettings(int threadCount) {
        Map<String, String> parsed = new LinkedHashMap<>(Map.of("threads", Integer.toString(threadCount)));
        for (String setting : settings.split(";", -1)) {
            if (!setting.isBlank()) {
                String[] parts = setting.split("=", 2);
                parsed.put(parts[0], parts.length == 2 ? parts[1] : "");
            }
        }
        return parsed;
    }

    @Benchmark
    public void run() {
        Prepared ready = Objects.requireNonNull(prepared);
        last = ready.contender().run(ready.trial());
    }

    @TearDown(Level.Iteration)
    public void checkAnswer() {
        answerOf(last)
                .differenceFrom(Objects.requireNonNull(prepared).expected())
                .ifPresent(difference -> {
                    throw new IllegalStateException("Q" + query + ": " + difference);
                });
    }

    @TearDown
    public void close() {
        Objects.requireNonNull(prepared).contender().close();
    }

    private Answer answerOf(Contender.Outcome outcome) {
        return TpchCourse.INSTANCE.answer(query, outcome);
    }
}
