package dev.ingot.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs the commands at a tiny size.
class BenchmarksTest {
    @TempDir
    static Path data;

    private final StringWriter output = new StringWriter();

    private int run(String command, String... more) {
        List<String> arguments = new ArrayList<>(List.of(command.split(" ", -1)));
        arguments.addAll(List.of("--data", data.toString(), "--threads=2", "--runs=1", "--warmup=0"));
        arguments.add(command.matches("(keys|ssb|h2o|weblog|sorts|sweep)\\b.*") ? "--rows=5000" : "--scale=0.01");
        arguments.addAll(List.of(more));
        return Benchmarks.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(arguments.toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tpch --random=1 --queries=3,6,16",
                "tpch --workload=parquet --queries=14 --apart",
                "tpch --workload=parquet --queries=6 --memory-limit=64",
                "tpch --workload=scrambled --queries=12 --duckdb=memory",
                "tpch --workload=first-run --queries=6 --duckdb=file",
                "keys --keys=bigint,pair,string --distinct=1000 --duckdb=memory",
                "ssb --duckdb=memory",
                "h2o --duckdb=memory",
                "weblog --duckdb=memory",
                "sorts --duckdb=memory"
            })
    void eachWorkloadAgreesWithDuckDb(String command) {
        assertThat(run(command)).as(output::toString).isZero();
        assertThat(output.toString()).contains("Geometric mean", "Every answer agrees with DuckDB's.");
    }

    /// At this scale two queries divide by zero, which is an error in ANSI mode and not in DuckDB.
    @Test
    void tpcdsAgreesWithDuckDb() {
        run("tpcds --duckdb=memory");
        assertThat(output.toString()).contains("Q1 ", "Q99 ");
        assertThat(output.toString().lines().filter(line -> line.startsWith("FAILED")))
                .containsExactly(
                        "FAILED Q12: Ingot failed: ERROR 22012: division by zero",
                        "FAILED Q90: Ingot failed: ERROR 22012: division by zero");
    }

    @Test
    void bothEnginesScanTheSameArrow() {
        assumeTrue(getClass().getResource("/org/apache/arrow/c/Data.class") != null, "arrow-c-data is absent");
        eachWorkloadAgreesWithDuckDb("tpch --workload=arrow --queries=11");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            tpch --workload=load --queries=6;             DuckDB[ |]+[\\d.]+[ |]+[1-9].*\\R. Ingot[ |]+[\\d.]+[ |]+[1-9]
            tpch --queries=6 --duckdb=none;               compiled during timed runs: [1-9]
            threads --queries=6;                          Q6 .*\\d%
            ablation --queries=14;                        Worst(.*Q14){4}
            from-order --queries=6,14 --shuffles=1;       Largest change: Q14
            planning --queries=6 --tables=4;              (?s)Mean .*\\d%.*Clique[ |]+\\d
            """)
    void printsItsFigures(String command, String pattern) {
        assertThat(run(command)).as(output::toString).isZero();
        assertThat(output.toString()).containsPattern(pattern);
    }

    @Test
    void bothDriversGiveTheSameAnswers() {
        assumeTrue(getClass().getResource("/org/apache/arrow/c/Data.class") != null, "arrow-c-data is absent");
        int status = Benchmarks.commandLine()
                .setOut(new PrintWriter(output))
                .execute("jdbc", "--rows=3000", "--duckdb-batch-rows=100", "--runs=1", "--warmup=0");
        assertThat(status).as(output::toString).isZero();
        assertThat(output.toString()).contains("Fetch by JDBC", "DuckDB, from 100 rows", "Java sqrt");
    }

    /// A new function that fails this needs a line in `cases.txt`.
    @Test
    void theSweepReachesEveryFunctionThatCanSucceed() {
        assertThat(run("sweep --types=date,label --match=^(max|year)\\( --worst=100 --through=sql,dataframe,jdbc,cli"))
                .as(output::toString)
                .isZero();
        assertThat(output.toString())
                .contains(
                        "year(x), date with NULLs, by CLI",
                        "max(x) by few, label, by DATAFRAME",
                        "Functions that are not swept: raise_error.");
    }

    @Test
    void drawsAChart() {
        Path chart = data.resolve("chart.svg");
        assertThat(run("tpch --queries=6", "--chart", chart.toString()))
                .as(output::toString)
                .isZero();
        assertThat(chart).content().contains(">Q6</text>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            tpch --queries=23;                    from 1 to 22
            tpch --chart=missing/chart.svg;       a folder that exists
            from-order --queries=6;               several tables
            keys --distinct=5001;                 from 1 to --rows
            ssb --queries=14;                     from 1 to 13
            sweep --match=nothing;                no case fits
            spark --class-path=missing;           no file missing
            """)
    void refusesBadOptions(String command, String message) {
        assertThat(run(command)).isEqualTo(2);
        assertThat(output.toString()).contains(message);
    }
}
