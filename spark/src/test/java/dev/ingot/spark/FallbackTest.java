package dev.ingot.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ingot.runtime.error.QueryException;
import org.apache.spark.SparkThrowable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FallbackTest {
    @BeforeAll
    static void writeTables() {
        Samples.register();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            SELECT i + 2147483647 FROM facts; spark.sql.ansi.enabled=false; add without ANSI mode
            SELECT sum(id + 0) FROM facts WHERE x > 1; spark.sql.ansi.enabled=false; without ANSI mode
            SELECT size(list) FROM facts; spark.sql.ansi.enabled=false; the function size
            SELECT date_format(day, 'yyyy') FROM facts; spark.sql.legacy.timeParserPolicy=LEGACY; timeParserPolicy
            SELECT price / wide FROM facts; spark.sql.decimalOperations.allowPrecisionLoss=false; taking DECIMAL
            SELECT -cast(wide AS DECIMAL(38,3)) FROM facts; a=b; more than 34 digits
            SELECT id FROM facts WHERE s COLLATE UTF8_LCASE = 'STRAßE'; a=b; UTF8_LCASE
            SELECT id, rand(7) FROM facts; a=b; the function rand
            SELECT g, percentile(i, 0.5) FROM facts GROUP BY g; a=b; the aggregate percentile
            SELECT id, length(input_file_name()) FROM facts WHERE i > 0; a=b; the name or the place of a row's file
            SELECT id, size FROM facts FULL JOIN kinds ON i > size + 90; a=b; keeps the rows of its broadcast side
            SELECT id, size FROM facts JOIN kinds ON k = key AND soundex(s) < label; a=b; the function soundex
            SELECT id + 1 FROM range(9); a=b; its input is Spark's rows""")
    void whatCouldDifferStaysWithSpark(String query, String setting, String reason) {
        assertThat(TestSpark.sameRows(query, setting).coverage().toString()).contains(reason);
    }

    @Test
    void explainGivesTheReasonBeforeTheQueryRuns() {
        String query = "SELECT g, max(levenshtein(s, 'a')) FROM facts WHERE i > 0 GROUP BY g";
        assertThat(TestSpark.run("EXPLAIN " + query).rows().getFirst().getString(0))
                .contains("Ingot runs 4 of 5 operators.")
                .contains("Spark runs HashAggregate: the function levenshtein is not supported");
    }

    @Test
    void formattedPlansNameIngotsOperators() {
        String plan = TestSpark.run(
                        "EXPLAIN FORMATTED SELECT i + 1 FROM facts WHERE i > 0", "spark.sql.adaptive.enabled=false")
                .rows()
                .getFirst()
                .getString(0);
        assertThat(plan).contains("(2) IngotFilter", "Condition : ").doesNotContain("unknown", "!");
    }

    @Test
    void theSwitchIsHeeded() {
        assertThat(TestSpark.runWithoutIngot("SELECT max(i) FROM facts").text()).doesNotContain("Ingot");
        assertThatThrownBy(() -> TestSpark.run("SELECT 1", IngotExtensions.ENABLED + "=no"))
                .hasMessageContaining("must be true or false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id / g FROM facts",
                "SELECT i + 2147483647 FROM facts",
                "SELECT int(s) FROM facts",
                "SELECT (SELECT label FROM kinds WHERE key = k) FROM facts"
            })
    void errorsAreSparks(String query) {
        SparkThrowable expected = (SparkThrowable) catchThrowable(() -> TestSpark.runWithoutIngot(query));
        Throwable error = catchThrowable(() -> TestSpark.run(query));
        assertThat(error)
                .hasCauseInstanceOf(QueryException.class)
                .isInstanceOf(expected.getClass().getSuperclass());
        assertThat(((SparkThrowable) error).getCondition()).isEqualTo(expected.getCondition());
        assertThat(((SparkThrowable) error).getSqlState()).isEqualTo(expected.getSqlState());
    }
}
