package dev.ingot.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.fuzz.Sql.Role;
import dev.ingot.fuzz.Verdict.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryFuzzerTest {
    private final List<String> reports = new ArrayList<>();

    @Test
    void findsNoFault() throws Exception {
        Tally tally = new QueryFuzzer(0, sofar -> sofar.counted() == 500, UnaryOperator.identity(), reports::add).run();

        assertThat(String.join("\n", reports)).isEmpty();
        assertThat(tally.passes()).as(tally.toString()).isTrue();
    }

    /// Ingot is given another query than the reference: one with other rows, or one that fails.
    @ParameterizedTest
    @CsvSource({"LEFT JOIN, JOIN, Only DuckDB gives", "TRY_CAST(, CAST(, Only Ingot gives error 22003"})
    void findsAndShrinksAPlantedFault(String right, String wrong, String complaint) throws Exception {
        Tally tally = new QueryFuzzer(
                        0,
                        sofar -> sofar.faults() > 0 || sofar.counted() == 1_000,
                        query -> query.replace(right, wrong),
                        reports::add)
                .run();

        assertThat(tally.passes()).isFalse();
        assertThat(reports.getFirst()).contains(right, complaint);
        assertThat(reports.getFirst().replaceAll("(?m)^--.*", "")).hasSizeLessThan(800);
    }

    @Test
    void judgesOrderRepeatsAndErrors() throws Exception {
        String overflow = "SELECT CAST(300 AS TINYINT)";
        try (Judge judge = new Judge(UnaryOperator.identity())) {
            assertThat(outcome(judge, Role.QUERY, "VALUES (1), (2)", "VALUES (2), (1)"))
                    .isEqualTo(Outcome.ROWS);
            assertThat(outcome(judge, Role.ORDERED_QUERY, "VALUES (1), (2)", "VALUES (2), (1)"))
                    .isEqualTo(Outcome.WRONG);
            assertThat(outcome(judge, Role.QUERY, "VALUES (1), (1), (2)", "VALUES (1), (2), (2)"))
                    .isEqualTo(Outcome.WRONG);
            assertThat(outcome(judge, Role.QUERY, overflow, overflow)).isEqualTo(Outcome.SAME_ERROR);
            assertThat(outcome(judge, Role.QUERY, "SELECT NULL", overflow)).isEqualTo(Outcome.WRONG);
            assertThat(outcome(judge, Role.QUERY, "SELECT 1 % 0", overflow)).isEqualTo(Outcome.WRONG);
        }
    }

    private static Outcome outcome(Judge judge, Role role, String spark, String duckDb) {
        return judge.judge(new Case(List.of(), List.of(), new Sql.Typed(role, Sql.either(spark, duckDb))))
                .outcome();
    }
}
