package dev.ingot.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Each mistake has Spark's SQLSTATE, points at the text between « and », and has a hint where one helps.
class AnalysisErrorsTest {
    private final AnalysisSession session = new AnalysisSession("""
            CREATE TABLE sales (id INT, region STRING, amount DECIMAL(10,2), day DATE);
            CREATE TABLE regions (id INT, name STRING)
            """);

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", commentCharacter = '!', quoteCharacter = '~', textBlock = """
            SELECT id FORM «sales»                                     # 42601 # did you mean "FROM"?
            «SELEKT» 1                                                # 42601 # did you mean "SELECT"?
            SELECT «'»open                                            # 42601 # this quote is never closed
            SELECT id FROM sales ORDER «id»                           # 42601 # ~~
            SELECT '😀', «)»                                          # 42601 # ~~
            SELECT comment, «FROM» sales                              # 42601 # ~~
            SELECT «128Y»                                             # 22003 # ~~
            SELECT «DATE '2023-02-29'»                                # 42604 # ~~
            SELECT «INTERVAL '1 24' DAY TO HOUR»                      # 22006 # ~~
            SELECT * FROM sales «|>» WHERE id = 1                     # 0A000 # ~~
            SELECT «hll_sketch_agg(id)» FROM sales                    # 0A000 # ~~
            CREATE TABLE t (a INT) «USING» parquet                    # 0A000 # ~~
            SELECT 1 «/*» a /* b */                                   # 42601 # ~~
            SELECT int(1 «AS» a)                                      # 42601 # ~~
            SELECT 5 IN («*») FROM sales                              # 0A000 # ~~
            SELECT «parse_json('1')»                                  # 0A000 # ~~
            SELECT «_metadata.file_name» FROM sales                   # 0A000 # ~~
            SELECT 1::«INTEGR»                                        # 0A000 # did you mean "INTEGER"?
            EXPLAIN «INSERT» INTO regions TABLE regions               # 0A000 # ~~
            CREATE TABLE t «LIKE» sales                               # 0A000 # ~~
            DROP «TEMPORARY» FUNCTION f                               # 0A000 # ~~
            «DELETE» FROM sales                                       # 0A000 # ~~
            SELECT sum(«amuont») FROM sales                           # 42703 # did you mean "sales.amount"?
            SELECT «sales.id» FROM sales s                            # 42703 # did you mean "s.id"?
            SELECT (SELECT «regoin») FROM sales                       # 42703 # did you mean "sales.region"?
            SELECT «name» FROM sales SEMI JOIN regions USING (id)     # 42703 # ~~
            SELECT DISTINCT id FROM sales ORDER BY «day»              # 42703 # ~~
            SELECT «id» FROM sales, regions                           # 42704 # it could be "sales.id" or "regions.id"
            SELECT «sale.*» FROM sales                                # 42704 # did you mean "sales"?
            SELECT * FROM «slaes»                                     # 42P01 # did you mean "sales"?
            SELECT «summ(amount)» FROM sales                          # 42883 # did you mean "sum"?
            SELECT * FROM «rnage(3)»                                  # 42883 # did you mean "range"?
            SELECT «nullif(id)» FROM sales                            # 42605 # ~~
            SELECT 1 + («day = id») FROM sales                        # 42K09 # ~~
            SELECT * FROM sales WHERE «id»                            # 42K09 # ~~
            SELECT * FROM sales WHERE «sum(amount)» > 1               # 42903 # HAVING filters groups
            SELECT sum(«max(id)») FROM sales                          # 42607 # ~~
            SELECT count(*) FROM sales «GROUP BY 1»                   # 42903 # ~~
            SELECT id FROM sales «GROUP BY 2»                         # 42805 # ~~
            SELECT «grouping(id)» FROM sales GROUP BY id              # 42K0E # ~~
            SELECT «grouping(day)» FROM sales GROUP BY CUBE (id)      # 42803 # ~~
            SELECT «(SELECT 1, 2)»                                    # 42823 # ~~
            SELECT 1 «UNION» SELECT 1, 2                              # 42826 # ~~
            SELECT id FROM sales «EXCEPT» SELECT day FROM sales       # 42825 # ~~
            SELECT * FROM «VALUES (1), ('a')»                         # 42000 # ~~
            SELECT * FROM sales LIMIT «-1»                            # 42K0E # ~~
            WITH a AS (SELECT 1), «A» AS (SELECT 2) TABLE a           # 42602 # ~~
            INSERT INTO «regions» VALUES (1)                          # 21S01 # ~~
            INSERT INTO «regions» VALUES ('1', 'a')                   # KD000 # convert the value with CAST
            INSERT INTO «regions» (nmae) VALUES ('a')                 # 42703 # did you mean "name"?
            INSERT INTO «regions» (id, ID) VALUES (1, 2)              # 42711 # ~~
            """)
    void reports(String marked, String state, String hint) {
        QueryException error = failure(marked, state);
        if (!hint.isEmpty()) {
            assertThat(error.hint()).contains(hint);
        }
    }

    @Test
    void pointsAtTheUseOfAColumnThatIsNotGrouped() {
        assertThat(failure("SELECT sum(id), «id» FROM sales", "42803").hint().orElseThrow())
                .contains("any_value(id)");
        failure(
                "SELECT (SELECT name FROM regions WHERE id = s.id) AS n, 1 + «s.id» FROM sales s GROUP BY day",
                "42803");
    }

    @Test
    void refusesAViewThatWouldReadItself() {
        session.run("CREATE VIEW a AS SELECT 1 AS x");
        session.run("CREATE VIEW b AS SELECT x FROM a");
        assertThat(failure("CREATE OR REPLACE VIEW a AS SELECT (SELECT x FROM «b») AS x", "42K0H"))
                .hasMessageContaining("a -> b -> a");
        assertThat(session.schema("TABLE b")).isEqualTo("struct<x:int>");
    }

    @Test
    void showsAnErrorInAViewAtTheViewsName() {
        session.run("CREATE VIEW v AS SELECT * FROM regions");
        session.run("CREATE OR REPLACE TABLE regions (id INT)");
        assertThat(failure("SELECT 1 FROM «v»", "51024")).hasMessageContaining("\"name\"");
        session.run("DROP TABLE regions");
        assertThat(failure("SELECT 1 FROM «v»", "42P01")).hasMessageStartingWith("in view \"v\"");
    }

    @Test
    void refusesWhatIsNestedTooDeeply() {
        List<String> texts = List.of(
                "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000),
                "SELECT " + "NOT ".repeat(50_000) + "TRUE",
                "SELECT " + "- ".repeat(50_000) + "id FROM sales",
                "SELECT 1" + " + 1".repeat(50_000),
                "SELECT 1" + " EXCEPT SELECT 1".repeat(6000),
                "SELECT 1 FROM sales" + ", sales".repeat(2000),
                "SELECT * FROM (".repeat(2000) + "SELECT 1" + ")".repeat(2000),
                "SELECT " + "nullif(".repeat(40) + "1" + ", 2)".repeat(40));
        for (String sql : texts) {
            assertThat(catchThrowableOfType(QueryException.class, () -> session.run(sql))
                            .state()
                            .code())
                    .as(sql.substring(0, 40))
                    .isEqualTo("54001");
        }
    }

    private QueryException failure(String marked, String state) {
        String sql = marked.replace("«", "").replace("»", "");
        QueryException error = catchThrowableOfType(QueryException.class, () -> session.run(sql));
        assertThat(error).as(sql).isNotNull();
        assertThat(error.state().code()).as("%s: %s", sql, error.reason()).isEqualTo(state);
        int start = marked.codePointCount(0, marked.indexOf('«'));
        int end = marked.codePointCount(0, marked.indexOf('»')) - 1;
        assertThat(error.span()).as(sql).contains(new Span(start, end));
        return error;
    }
}
