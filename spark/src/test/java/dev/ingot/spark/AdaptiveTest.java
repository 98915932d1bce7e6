package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.spark.plan.IngotPipelinesExec;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What Spark decides while a query runs still works, and Ingot reports to it.
class AdaptiveTest {
    private static final String NO_BROADCASTS = "spark.sql.autoBroadcastJoinThreshold=-1";

    @BeforeAll
    static void writeTables() {
        Samples.register();
        Samples.write("by_group", "SELECT id, g FROM facts", "g");
        Samples.write(
                "skewed", "SELECT if(id < 19000, 2, int(id % 50)) AS k, hash(id) AS v FROM range(0, 20000, 1, 4)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBroadcastPrunesPartitionsAndRunsOnce(boolean adaptive) {
        TestSpark.Run run = TestSpark.sameRows(
                "SELECT /*+ BROADCAST(kinds) */ sum(id) FROM by_group JOIN kinds ON g = size WHERE label = 'kind 1'",
                "spark.sql.adaptive.enabled=" + adaptive);
        assertThat(run.coverage().left()).isEmpty();
        assertThat(run.text()).contains("dynamicpruning", "ReusedExchange");
        assertThat(run.nodes(FileSourceScanExec.class)
                        .getFirst()
                        .longMetric("numPartitions")
                        .value())
                .isEqualTo(1);
    }

    @Test
    void aSkewedPartitionIsSplit() {
        TestSpark.Run run = TestSpark.sameRows(
                "SELECT count(*), sum(v), sum(size) FROM skewed LEFT JOIN kinds ON k = key",
                NO_BROADCASTS,
                "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes=1KB",
                "spark.sql.adaptive.advisoryPartitionSizeInBytes=1KB");
        assertThat(run.text()).contains("IngotShuffledJoin(skew=true)");
        assertThat(run.nodes(AQEShuffleReadExec.class)).anyMatch(AQEShuffleReadExec::hasSkewedPartition);
    }

    @Test
    void aShuffledJoinBecomesABroadcastOne() {
        TestSpark.Run run = TestSpark.sameRows(
                "SELECT id, label FROM facts JOIN kinds ON k = key",
                NO_BROADCASTS,
                "spark.sql.adaptive.autoBroadcastJoinThreshold=1MB");
        assertThat(run.text()).contains("IngotBroadcastHashJoin", "AQEShuffleRead local");
        assertThat(run.coverage().left()).isEmpty();
    }

    @Test
    void aBloomFilterOfSparksDropsRowsBeforeTheShuffle() {
        TestSpark.Run run = TestSpark.sameRows(
                "SELECT count(*), sum(v) FROM skewed JOIN kinds ON k = size WHERE label = 'kind 1'",
                NO_BROADCASTS,
                "spark.sql.adaptive.autoBroadcastJoinThreshold=-1",
                "spark.sql.optimizer.runtime.bloomFilter.applicationSideScanSizeThreshold=1");
        assertThat(run.text()).containsPattern("IngotFilter.*might_contain");
        assertThat(run.nodes(IngotPipelinesExec.class))
                .allMatch(pipelines -> pipelines.longMetric("numOutputRows").value() < 1000);
    }

    @Test
    void rowsAndTimesReachSparksMetrics() {
        TestSpark.Run run = TestSpark.run("SELECT id + 1 FROM facts WHERE g = 2");
        IngotPipelinesExec pipelines = run.nodes(IngotPipelinesExec.class).getFirst();
        assertThat(pipelines.longMetric("numOutputRows").value()).isEqualTo(80);
        assertThat(List.of("pipelineTime", "planningTime", "peakMemory"))
                .allMatch(name -> pipelines.longMetric(name).value() > 0);
    }

    @Test
    void aCancelledJobFreesItsCores() {
        SparkContext context = TestSpark.session().sparkContext();
        CompletableFuture<TestSpark.Run> endless = CompletableFuture.supplyAsync(
                () -> TestSpark.run("SELECT sum(hash(a.v, b.v, c.v)) FROM skewed a, skewed b, skewed c"));
        await(AdaptiveTest::isAggregating);
        context.cancelAllJobs();
        assertThat(endless).failsWithin(Duration.ofMinutes(1));
        await(() -> !isAggregating());
    }

    private static boolean isAggregating() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith(".Aggregation"));
    }

    private static void await(java.util.function.BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).isLessThan(3000);
            java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
        }
    }
}
