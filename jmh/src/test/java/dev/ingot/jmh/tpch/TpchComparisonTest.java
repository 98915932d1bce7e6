package dev.ingot.jmh.tpch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TpchComparisonTest {
    @TempDir
    static Path data;

    private final StringWriter output = new StringWriter();

    private int run(String options) {
        Stream<String> common =
                Stream.of("--data", data.toString(), "--scale=0.01", "--threads=2", "--runs=1", "--warmup=0");
        return TpchComparison.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Stream.concat(common, Stream.of(options.split(" "))).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--random=1 --queries=3,6,16",
                "--workload=parquet --queries=14 --apart",
                "--workload=scrambled --queries=12 --duckdb=memory",
                "--workload=first-run --queries=6 --duckdb=file"
            })
    void eachWorkloadAgreesWithDuckDb(String options) {
        assertThat(run(options)).as(output::toString).isZero();
        assertThat(output.toString()).contains("Geometric mean", "Every answer agrees with DuckDB's.");
    }

    @Test
    void bothEnginesScanTheSameArrow() {
        assumeTrue(getClass().getResource("/org/apache/arrow/c/Data.class") != null, "arrow-c-data is absent");
        eachWorkloadAgreesWithDuckDb("--workload=arrow --queries=11");
    }

    @Test
    void reportsLoading() {
        assertThat(run("--workload=load --queries=6")).as(output::toString).isZero();
        assertThat(output.toString())
                .containsPattern("DuckDB +[\\d.]+ +[1-9]")
                .containsPattern("Ingot +[\\d.]+ +[1-9]");
    }

    @Test
    void refusesAQueryThatDoesNotExist() {
        assertThat(run("--queries=23")).isEqualTo(2);
        assertThat(output.toString()).contains("from 1 to 22");
    }
}
