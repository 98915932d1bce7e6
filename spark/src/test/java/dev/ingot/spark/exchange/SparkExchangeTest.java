package dev.ingot.spark.exchange;

import static dev.ingot.spark.TestSpark.sameRows;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.spark.TestSpark;
import dev.ingot.spark.data.EveryType;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkExchangeTest {
    /// Each key feeds the hash of the next, so a wrong hash of any type moves rows.
    @Test
    void flatKeysGoWhereSparkPutsThem() {
        Column[] keys =
                EveryType.KEYS.subList(0, 18).stream().map(key -> col(key)).toArray(Column[]::new);
        assertSamePartitions(EveryType.rows(10_000).repartition(7, keys));
    }

    @Test
    void nestedAndComputedKeysGoWhereSparkPutsThem() {
        assertSamePartitions(EveryType.rows(300).repartition(5, col("c18"), col("c19"), expr("id % 3")));
    }

    /// So few rows are all in the sample, which makes the bounds the same each time.
    @Test
    void rangesAreSparks() {
        assertSamePartitions(
                EveryType.rows(300).repartitionByRange(4, col("c11").desc(), col("c7")));
    }

    private static void assertSamePartitions(Dataset<Row> shuffled) {
        ShuffleExchangeExec sparks = (ShuffleExchangeExec) TestSpark.with(
                List.of("spark.ingot.enabled=false", "spark.sql.adaptive.enabled=false"),
                () -> shuffled.queryExecution()
                        .executedPlan()
                        .find(ShuffleExchangeExec.class::isInstance)
                        .get());
        ShuffleExchangeExec own = IngotShuffleExec.of(sparks, sparks.child());
        List<Set<InternalRow>> expected = partitions(sparks);

        assertThat(partitions(own).equals(expected))
                .as("the same rows in each partition")
                .isTrue();
        assertThat(expected).noneMatch(Set::isEmpty);
        assertThat(own.runtimeStatistics().rowCount())
                .isEqualTo(sparks.runtimeStatistics().rowCount());
        assertThat(own.sameResult(sparks)).isFalse();
    }

    private static List<Set<InternalRow>> partitions(SparkPlan plan) {
        return plan.execute().toJavaRDD().map(InternalRow::copy).glom().collect().stream()
                .map(Set::copyOf)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void exchangesAreReused(boolean adaptive) {
        String totals = "(SELECT id % 50 AS k, max(hash(id)) AS most FROM range(1000) GROUP BY k)";
        TestSpark.Run run = sameRows(
                "SELECT * FROM " + totals + " a JOIN " + totals + " b USING (k)",
                "spark.sql.autoBroadcastJoinThreshold=-1",
                "spark.sql.adaptive.enabled=" + adaptive);
        assertThat(run.text()).containsPattern("ReusedExchange .*IngotExchange");
    }

    @Test
    void everyTypeSurvivesABroadcastToEitherEngine() {
        EveryType.rows(200).createOrReplaceTempView("every_type");
        String join = "SELECT /*+ BROADCAST(t) */ t.* FROM range(300) r JOIN every_type t ON r.id = t.id";
        // A collation leaves the join to Spark.
        String sparks = " AND collate(string(r.id), 'UTF8_LCASE') <> collate(t.c11, 'UTF8_LCASE')";

        TestSpark.Run own = sameRows(join);
        TestSpark.Run other = sameRows(join + sparks);

        assertThat(own.text()).contains("IngotBroadcastExchange", "IngotBroadcastHashJoin");
        assertThat(other.text()).contains("IngotBroadcastExchange").doesNotContain("IngotBroadcastHashJoin");
    }
}
