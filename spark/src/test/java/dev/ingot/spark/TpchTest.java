package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.tpch.TpchData;
import dev.ingot.cli.tpch.TpchQueries;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TpchTest {
    /// Small enough that the large tables are shuffled, as they are at any real scale.
    private static final String SOME_BROADCASTS = "spark.sql.autoBroadcastJoinThreshold=40KB";

    @BeforeAll
    static void writeTables() {
        try (BufferAllocator allocator = new RootAllocator();
                TpchData data = TpchData.generate(0.01, allocator, _ -> {});
                Engine engine = Engine.open();
                Session session = engine.openSession()) {
            data.register(session);
            for (String table : data.tables().keySet()) {
                Path file = TestSpark.folder().resolve("tpch_" + table + ".parquet");
                session.execute("COPY (SELECT * FROM %s) TO '%s'".formatted(table, file));
                TestSpark.session().read().parquet(file.toString()).createOrReplaceTempView(table);
            }
        }
    }

    static IntStream queries() {
        return IntStream.rangeClosed(1, TpchQueries.COUNT);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void givesSparksAnswerAndLeavesItNoOperator(int query) {
        Coverage coverage =
                TestSpark.sameOrder(TpchQueries.text(query), SOME_BROADCASTS).coverage();
        assertThat(coverage.left()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {11, 15})
    void runsWithoutAdaptiveExecution(int query) {
        Coverage coverage = TestSpark.sameOrder(
                        TpchQueries.text(query), SOME_BROADCASTS, "spark.sql.adaptive.enabled=false")
                .coverage();
        assertThat(coverage.left()).isEmpty();
    }
}
