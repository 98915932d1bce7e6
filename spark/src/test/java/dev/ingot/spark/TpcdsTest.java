package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.tpcds.TpcdsData;
import dev.ingot.cli.tpcds.TpcdsQueries;
import dev.ingot.cli.tpcds.TpcdsTable;
import dev.ingot.planner.tree.Lists;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs a sample of the queries. `-Dtpcds.queries=all` runs every one, and a list such as `Q1,Q14a` those named.
class TpcdsTest {
    /// Between them: windows, rollups, subqueries, distinct counts, and most kinds of join.
    private static final String SAMPLE = "Q28,Q36,Q45,Q51";

    private static final String SOME_BROADCASTS = "spark.sql.autoBroadcastJoinThreshold=300KB";

    static List<String> queries() {
        String chosen = System.getProperty("tpcds.queries", SAMPLE);
        return chosen.equals("all") ? TpcdsQueries.NAMES : List.of(chosen.split(",", -1));
    }

    @BeforeAll
    static void writeTables() {
        String texts = String.join(" ", Lists.map(queries(), TpcdsQueries::text));
        List<TpcdsTable> tables =
                Lists.filter(TpcdsTable.all(), table -> texts.matches("(?s).*\\b" + table.name() + "\\b.*"));
        try (Engine engine = Engine.open();
                Session session = engine.openSession()) {
            TpcdsData.load(tables, Double.parseDouble(System.getProperty("tpcds.scale", "0.01")), session, _ -> {});
            for (TpcdsTable table : tables) {
                Path file = TestSpark.folder().resolve("tpcds_" + table.name() + ".parquet");
                session.execute("COPY (TABLE %s) TO '%s'".formatted(table.name(), file));
                TestSpark.session().read().parquet(file.toString()).createOrReplaceTempView(table.name());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("queries")
    void givesSparksAnswer(String query) {
        String text = TpcdsQueries.text(query);
        try {
            assertThat(TestSpark.sameRows(text, SOME_BROADCASTS).coverage().left())
                    .isEmpty();
        } catch (ArithmeticException _) {
            // At a small scale, a count that a query divides by may be zero.
            assertThatThrownBy(() -> TestSpark.runWithoutIngot(text)).hasMessageContaining("[DIVIDE_BY_ZERO]");
            assertThatThrownBy(() -> TestSpark.run(text)).hasMessageContaining("[DIVIDE_BY_ZERO]");
        }
    }
}
