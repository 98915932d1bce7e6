package dev.ingot.spark;

import static org.apache.spark.sql.functions.expr;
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
            SELECT cast(wide AS DECIMAL(31,0)) * 100000 div 0.0000001 FROM facts; a=b; div of decimals
            SELECT pmod(i, g - 2147483647) FROM facts; a=b; pmod by an integer that may be negative
            SELECT 10 div (id % 200 - 7) FROM facts LIMIT 1; spark.sql.files.minPartitionNum=1; a row past the limit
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
    void observedRowsAreReadBySpark() {
        TestSpark.session()
                .table("facts")
                .where("i > 0")
                .observe("seen", expr("count(*)"))
                .createOrReplaceTempView("observed");
        TestSpark.Run run = TestSpark.sameRows("SELECT g, max(i) FROM observed GROUP BY g");
        assertThat(run.coverage().toString()).contains("HashAggregate: its input is observed");
        assertThat(run.text()).contains("IngotFilter", "IngotAggregate");
    }

    @Test
    void randomRowsGoThroughSparksShuffle() {
        String query = "SELECT salt, count(*) FROM (SELECT int(rand(7) * 4) AS salt FROM facts) GROUP BY salt";
        assertThat(TestSpark.sameRows(query).text()).contains("IngotAggregate").doesNotContain("IngotExchange");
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
