package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs each operator on more rows than its memory holds, and compares with DuckDB. One key has half of each view.
class SpillingOperatorsTest {
    private static final String COLUMNS = """
            SELECT id, CASE WHEN id %% 2 = 0 THEN %d WHEN id %% 101 = 1 THEN NULL ELSE id * %d END AS k,
              CASE WHEN id %% 37 = 0 THEN NULL ELSE 'the name of row ' || CAST(id %% 25000 AS STRING) END AS s,
              id * 7 %% 1000 AS v, CAST(id %% 20000 AS DECIMAL(30, 2)) * 100000000000000000 AS wide
            FROM range(%d) AS r(id)
            """;

    private static final String VIEW_A = "CREATE VIEW a AS " + COLUMNS.formatted(9, 3, 50_000);

    private static Connection duckDb;
    private static Statement reference;
    private static Engine engine;
    private static Session session;
    private static long tableBytes;
    private static int runs;

    @BeforeAll
    static void open() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        reference = duckDb.createStatement();
        engine = Engine.builder().threads(3).open();
        session = engine.openSession();
        for (String view : List.of(
                VIEW_A,
                "CREATE VIEW b AS " + COLUMNS.formatted(15, 5, 45_000),
                "CREATE TABLE coded AS SELECT CAST(id AS INT) AS id, 'the name of row ' || CAST(id % 50 AS STRING) AS s"
                        + " FROM range(30000) AS r(id)")) {
            session.execute(view);
            reference.execute(view);
        }
        tableBytes = engine.memoryInUse();
        session.execute("SET memory_limit = '1MB'");
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k, count(*) x, sum(v) y, max(s) z FROM a GROUP BY k",
                "SELECT s AS k, count(DISTINCT v) x, sum(wide) y, min(s) z FROM a GROUP BY s",
                "SELECT wide AS k, max_by(id, id * 3) x, median(v) * 2 y, any_value(wide) z FROM a GROUP BY wide, s",
                "SELECT id % 20000 AS k, median(v) * 2 x, count(*) y, grouping(s) z FROM a GROUP BY ROLLUP (id % 20000, s)",
                "SELECT k, v x, count(*) y, grouping(k) z FROM a GROUP BY GROUPING SETS ((k, v), (id), ())",
                "SELECT id % 35000 AS k, bit_xor(v) x, count(s) FILTER (WHERE v < 500) y, bool_or(v = 7) z"
                        + " FROM a GROUP BY 1 HAVING sum(v) > 300",
            })
    void aggregates(String query) throws SQLException {
        check("aggregate in", summary(query));
    }

    @Test
    void aggregatesThatDependOnOrderSeeTheRowsInOrder() throws SQLException {
        String query = "SELECT id %% 15000 AS k, %s x, %s y, %s z, count(DISTINCT v) FROM a GROUP BY 1";
        check(
                "aggregate in",
                summary(query.formatted("first(id)", "last(s)", "listagg(CAST(id AS STRING), ',')")),
                summary(query.formatted(
                        "first(id ORDER BY id)", "last(s ORDER BY id)", "string_agg(id, ',' ORDER BY id)")));
    }

    @Test
    void aFilterStillGuardsItsAggregatesOperand() throws SQLException {
        String query = "SELECT id %% 20000 k, sum(q) FILTER (WHERE v <> 0) x, count(*) y, max(s) z"
                + " FROM (SELECT *, 1000 %s AS q FROM a) t GROUP BY 1";
        check("aggregate in", summary(query.formatted("DIV v")), summary(query.formatted("// nullif(v, 0)")));
    }

    @Test
    void oneGroupMayBeLargerThanMemory() throws SQLException {
        String query = "SELECT k, %s x, 0 y, %s z FROM a GROUP BY k";
        check(
                "aggregate in",
                summary(query.formatted("size(collect_list(s))", "element_at(collect_list(id), -1)")),
                summary(query.formatted("count(s)", "max(id)")));
    }

    @Test
    void zerosAndNaNsOfEitherSignAreOneKey() throws SQLException {
        String number = "(CASE id % 50 WHEN 0 THEN 0 WHEN 1 THEN CAST('NaN' AS DOUBLE) ELSE id END)"
                + " * (id % 100 DIV 50 * -2 + 1)";
        String query = "SELECT 0 k, count(*) x, sum(v) y, min(s) z FROM a GROUP BY ";
        String expected = summary(query + number.replace("DIV", "//"));
        check("aggregate in", summary(query + number), expected);
        check("aggregate in", summary(query + "named_struct('a', array(" + number + "))"), expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a JOIN b ON a.k = b.k",
                "a LEFT JOIN b ON a.k = b.k AND a.v <= b.v",
                "a RIGHT JOIN b ON a.s = b.s",
                "a FULL JOIN b ON a.k = b.k",
                "a FULL JOIN coded b ON a.s = b.s AND a.id = b.id",
                "a FULL JOIN b ON a.wide = b.wide AND a.s IS NOT DISTINCT FROM b.s",
                "a JOIN b ON a.id % 3000 = b.id % 3000 AND a.id BETWEEN b.id AND b.id + 4000",
                "a JOIN b ON a.id + 1 = CAST(b.id AS INT) JOIN b c ON c.k = a.id LEFT JOIN a d ON d.id = c.id * 2",
            })
    void joins(String from) throws SQLException {
        check("join in", summary("SELECT a.id k, b.id x, a.s y, b.s z FROM " + from));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHUFFLE_HASH(a)", "BROADCAST(b)", "MERGE(a)"})
    void joinsOfEachStrategy(String hint) throws SQLException {
        check(
                "join in",
                summary("SELECT /*+ " + hint + " */ a.id k, b.id x, a.s y, b.s z FROM a LEFT JOIN b USING (k)"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 z FROM a WHERE s IN (SELECT s FROM b WHERE v > 100)",
                "0 z FROM b WHERE EXISTS (SELECT 1 FROM a WHERE a.k = b.k AND a.s > b.s)",
                "0 z FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k AND a.s > b.s)",
                "0 z FROM b WHERE NOT EXISTS (SELECT 1 FROM a WHERE a.s = b.s AND a.v > b.v)",
                "0 z FROM a WHERE s NOT IN (SELECT s FROM b WHERE s IS NOT NULL AND v > 100)",
                "0 z FROM a WHERE s NOT IN (SELECT s FROM b)",
                "EXISTS (SELECT 1 FROM b WHERE a.s = b.s AND b.v > 100) z FROM a",
                "(SELECT b.s FROM b WHERE b.id = a.k) z FROM a",
            })
    void subqueries(String rest) throws SQLException {
        check("join in", summary("SELECT k, id x, s y, " + rest));
    }

    @Test
    void aScalarSubqueryStillRefusesASecondRow() {
        EngineFixture.failure(
                "21000", () -> Results.lines(session, "SELECT max((SELECT b.s FROM b WHERE b.k = a.k)) FROM a"));
    }

    @Test
    void aDroppedAttemptLeavesNoRowMarkedAsMatched() throws SQLException {
        check("aggregate in", """
                SELECT count(DISTINCT listed) FROM (
                  SELECT r.id AS listed, max(s) AS s, count(*) AS n
                  FROM (SELECT id, s, CASE WHEN rand() < 0.05 THEN id % 2000 END AS picked FROM a) p
                  FULL JOIN range(2000) r(id) ON picked = r.id GROUP BY r.id, p.id)
                WHERE n > 0 OR s IS NULL
                """, "SELECT 2000");
    }

    @Test
    void windows() throws SQLException {
        check(
                "window in",
                summary("SELECT id k, rank() OVER w x, lag(s) OVER w y, sum(v) OVER w z FROM a"
                        + " WINDOW w AS (PARTITION BY k % 5000 ORDER BY id)"));
    }

    @Test
    void aWindowKeepsTheOrderOfASortBelowIt() throws SQLException {
        String query = "SELECT id k, first(id) OVER w x, last(s) OVER w y, 0 z FROM %s WINDOW w AS (PARTITION BY v %s)";
        for (int threadCounts = 0; threadCounts < 2; threadCounts++) {
            check(
                    "window in",
                    summary(query.formatted("(SELECT * FROM a ORDER BY id DESC LIMIT 49000)", "")),
                    summary(query.formatted(
                            "(SELECT * FROM a WHERE id >= 1000)",
                            "ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING")));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s k, count(*) x, sum(v) y, max(id) z FROM once GROUP BY s",
                "SELECT id k, rank() OVER (PARTITION BY v ORDER BY id) x, s y, 0 z FROM once",
                "SELECT /*+ BROADCAST(o) */ o.id k, b.id x, o.s y, b.s z FROM once o FULL JOIN b USING (k)",
                "SELECT /*+ BROADCAST(b) */ o.id k, b.id x, o.s y, b.s z FROM once o LEFT JOIN b USING (k)",
                "SELECT /*+ MERGE(o) */ o.id k, r.id x, s y, 0 z FROM once o LEFT JOIN range(99) r(id) ON v = r.id",
            })
    void whatCanBeReadOnlyOnceIsNotReadAgain(String query) throws SQLException {
        AtomicInteger scans = new AtomicInteger();
        try (Engine other = Engine.builder().threads(1).set("batch_size", "512").open()) {
            Session origin = other.openSession();
            origin.execute(VIEW_A);
            session.register("once", new TableProvider() {
                @Override
                public Schema schema() {
                    try (QueryResult result = origin.query("TABLE a")) {
                        return result.getVectorSchemaRoot().getSchema();
                    }
                }

                @Override
                public boolean isRepeatable() {
                    return false;
                }

                @Override
                public List<Partition> scan(Request request) {
                    scans.incrementAndGet();
                    return List.of(() -> origin.query("TABLE a"));
                }
            });
            assertThat(Results.lines(session, summary(query)))
                    .isEqualTo(Results.lines(reference, summary(query.replace("once", "a"))));
        }
        assertThat(scans).hasValue(1);
    }

    @Test
    void sharedSubplans() throws SQLException {
        check(
                "shared subplan",
                summary("WITH t AS (SELECT a.id, a.s || 'x' s, c.v FROM a JOIN (SELECT id v FROM range(900) r(id)) c"
                        + " USING (v)) SELECT id k, v x, s y, 0 z FROM t UNION ALL SELECT v, id, s, 1 FROM t"));
    }

    @Test
    void whatCannotBePartitionedOverflows() throws SQLException {
        for (String query : List.of(
                summary("SELECT id k, v x, s y, wide z FROM (SELECT * FROM a LIMIT 45000 OFFSET 13)"),
                summary(
                        "SELECT /*+ BROADCAST(a) */ a.id k, r.id x, s y, 0 z FROM range(5) r(id) JOIN a ON a.v < r.id"))) {
            assertThat(Results.lines(session, query)).isEqualTo(Results.lines(reference, query));
        }
    }

    @Test
    void aSubqueryKeepsTheOrderOfTheRowsThatItIsAskedAbout() throws SQLException {
        String query = "SELECT id FROM (SELECT * FROM a ORDER BY id DESC LIMIT 3000) t WHERE s IN (SELECT s FROM b)";
        assertThat(Results.lines(session, query)).isEqualTo(Results.lines(reference, query + " ORDER BY id DESC"));
    }

    /// One row that depends on each row of the query, and on which values it has side by side.
    private static String summary(String query) {
        return "SELECT count(*), count(y), sum(ascii(h) * ascii(substr(h, 2)) * ascii(substr(h, 3))) FROM (SELECT y,"
                + " md5(concat_ws('|', CAST(k AS STRING), CAST(CAST(x AS BIGINT) AS STRING), CAST(y AS STRING),"
                + " CAST(z AS STRING))) h FROM (" + query + ") q) hashed";
    }

    private static void check(String spilled, String query) throws SQLException {
        check(spilled, query, query);
    }

    private static void check(String spilled, String query, String referenceQuery) throws SQLException {
        session.execute("SET threads = " + (runs++ % 2 == 0 ? 3 : 1));
        try (QueryResult result = session.query(query)) {
            assertThat(Results.lines(result)).isEqualTo(Results.lines(reference, referenceQuery));
            assertThat(QueryProfile.toHtml(List.of(result.profile().orElseThrow()))
                            .lines()
                            .filter(line -> line.contains("MB written")))
                    .anyMatch(line -> line.contains(spilled));
        }
        assertThat(engine.memoryInUse()).isEqualTo(tableBytes);
    }
}
