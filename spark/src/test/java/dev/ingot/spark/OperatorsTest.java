package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorsTest {
    private static final String NO_BROADCASTS = "spark.sql.autoBroadcastJoinThreshold=-1";
    private static final String AGGREGATES = """
            count(*), count(i), sum(i), sum(x), sum(price), sum(wide), avg(i), avg(price), avg(wide), min(day), max(x),
            stddev(x), var_pop(i), sum(wide) FILTER (WHERE id < 0), first(g), last(g, true)""";

    @BeforeAll
    static void writeTables() {
        Samples.register();
    }

    @ParameterizedTest
    @ValueSource(strings = {"BROADCAST(kinds)", "MERGE(kinds)", "SHUFFLE_HASH(kinds)"})
    void joinsOfEveryKind(String hint) {
        String joins = Stream.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")
                .map(kind -> "SELECT /*+ %s */ '%s', id, %s FROM facts %2$s JOIN kinds ON k = key AND i < size"
                        .formatted(hint, kind, kind.equals("SEMI") || kind.equals("ANTI") ? "s" : "label"))
                .collect(Collectors.joining(" UNION ALL "));
        assertThat(TestSpark.sameRows(joins, NO_BROADCASTS).coverage().left()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM facts WHERE k NOT IN (SELECT size FROM kinds WHERE size > 9)",
                "SELECT id FROM facts WHERE g = 1 OR EXISTS (SELECT * FROM kinds WHERE key = k)",
                "SELECT id, (SELECT label FROM kinds WHERE size = k) FROM facts",
                "SELECT id, size FROM facts LEFT JOIN kinds ON i BETWEEN size AND size + 1",
                "SELECT a.id, b.id FROM facts a JOIN facts b ON a.odd <=> b.odd AND a.k = b.k + 1",
                "SELECT odd, s, count(DISTINCT k), max(s), sum(price) FROM facts GROUP BY odd, s",
                "SELECT g, pair, count(DISTINCT k), avg(DISTINCT i), grouping_id() FROM facts GROUP BY ROLLUP (g, pair)",
                "SELECT count(*), sum(price), avg(wide), min(s), stddev(x) FROM facts WHERE i = 1000",
                "SELECT id, p, e FROM facts LATERAL VIEW OUTER posexplode(list) AS p, e",
                "SELECT id, explode(tags) FROM facts",
                "SELECT * FROM (SELECT g, i, rank() OVER (PARTITION BY g ORDER BY i) r FROM facts) WHERE r <= 3",
                """
                SELECT id, row_number() OVER w, dense_rank() OVER w, ntile(7) OVER w, cume_dist() OVER w,
                  lag(i, 2, 9) OVER w, lead(s) IGNORE NULLS OVER w, nth_value(i, 3) OVER w, sum(price) OVER w,
                  last(i, true) OVER w, avg(wide) OVER (PARTITION BY k), count(i) OVER (PARTITION BY k ORDER BY g),
                  stddev(x) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING)
                FROM facts WINDOW w AS (PARTITION BY g ORDER BY id)"""
            })
    void giveSparksRows(String query) {
        assertThat(TestSpark.sameRows(query).coverage().left()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s, odd, id FROM facts ORDER BY s DESC, odd NULLS LAST, id",
                "SELECT id + 1 FROM facts ORDER BY price DESC, id LIMIT 7 OFFSET 3",
                "SELECT sum(id) FROM (SELECT id FROM facts ORDER BY i, id OFFSET 390)",
                // Spark plans no sort here, since its join gives the rows in order.
                "SELECT /*+ MERGE(kinds) */ k FROM facts JOIN kinds ON k = key SORT BY k"
            })
    void keepSparksOrder(String query) {
        assertThat(TestSpark.sameOrder(query).coverage().left()).isEmpty();
    }

    @Test
    void aMergeJoinLosesItsSortsUnlessSparkNeedsTheOrder() {
        String join = " FROM facts JOIN kinds ON k = key";
        assertThat(TestSpark.sameRows("SELECT count(label)" + join, NO_BROADCASTS)
                        .text())
                .contains("IngotShuffledJoin")
                .doesNotContain("Sort");
        assertThat(TestSpark.sameRows("SELECT k, max(soundex(label))" + join + " GROUP BY k", NO_BROADCASTS)
                        .text())
                .contains("SortAggregate", "IngotSort", "IngotShuffledJoin");
    }

    @Test
    void feedWritesAndCaches() {
        String query = "SELECT id, list, pair, wide, label FROM facts JOIN kinds ON k = key SORT BY id, label";
        List<Row> expected = TestSpark.runWithoutIngot(query).rows();
        String folder = TestSpark.folder().resolve("written").toString();
        TestSpark.session().sql(query).write().partitionBy("label").parquet(folder);
        assertThat(TestSpark.session().read().parquet(folder).collectAsList())
                .containsExactlyInAnyOrderElementsOf(expected);
        TestSpark.run("CACHE TABLE cached AS SELECT id, k, price + 1 AS more FROM facts");
        TestSpark.Run run = TestSpark.run("SELECT sum(more), count(k) FROM cached WHERE id > 5");
        TestSpark.run("UNCACHE TABLE cached");
        assertThat(run.text()).contains("IngotAggregate", "InMemoryRelation");
        assertThat(run.rows())
                .isEqualTo(TestSpark.runWithoutIngot("SELECT sum(price + 1), count(k) FROM facts WHERE id > 5")
                        .rows());
    }

    /// The root of a negative number is a NaN with other bits than Java's constant.
    @Test
    void sparkMergesTheGroupsOfAllNaNs() {
        TestSpark.Run run = TestSpark.sameRows("""
                SELECT nan, float(nan), format_number(count(*), 0)
                FROM (SELECT if(id < 200, sqrt(-1 - id), odd) AS nan FROM facts) GROUP BY ALL""");
        assertThat(run.text()).contains("IngotAggregate", "HashAggregate");
    }

    /// `format_number` is Spark's alone. It keeps there whichever phase computes it.
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"count(*); 0", "max(length(format_number(i, 1))); 1", "format_number(max(i), 1); 1"})
    void phasesOfAnAggregateAgreeAcrossEngines(String extra, int leftToSpark) {
        TestSpark.Run run = TestSpark.sameRows("SELECT g, " + AGGREGATES + ", " + extra + " FROM facts GROUP BY g");
        assertThat(run.coverage().left())
                .filteredOn(operator -> operator.name().equals("HashAggregate"))
                .hasSize(leftToSpark);
        assertThat(run.text()).contains("IngotAggregate");
    }
}
