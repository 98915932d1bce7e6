package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compares top-Ns with DuckDB's, on a table and on a file, in batches so small that scans soon have a cutoff.
class TopNCutoffTest {
    private static final String ROWS = """
            SELECT id, id // 700 AS rising, -id AS falling, id * 7919 % 10007 AS scattered,
              CASE WHEN id % 1999 <> 1998 THEN id * 31 % 500 END::INT AS few_nulls,
              CASE WHEN id < 9000 OR id > 15000 THEN id % 3000 END AS null_zones,
              CASE WHEN id % 5000 = 4999 THEN id END AS mostly_null,
              CASE id % 3 WHEN 0 THEN -9223372036854775808 WHEN 1 THEN 9223372036854775807 END::BIGINT AS extreme,
              CASE id % 1500 WHEN 1499 THEN 'NaN' WHEN 1498 THEN '-Infinity' WHEN 1497 THEN NULL
                ELSE (id * 13 % 900)::TEXT END::DOUBLE AS real,
              CASE id % 4 WHEN 0 THEN '-0.0' WHEN 1 THEN '0.0' ELSE 'NaN' END::FLOAT AS zero_or_nan,
              (id * 37 % 5000 / 100)::DECIMAL(9, 2) AS price, id::DECIMAL(30, 2) * 10000000000000000 AS wide,
              id % 4001 = 4000 AS flag, DATE '2024-01-01' + (id // 100)::INT AS day,
              CASE WHEN id % 2500 <> 2499 THEN ['é', 'z', '', 'a'][id % 4 + 1] || id * 7 % 90 END AS coded,
              CASE WHEN id % 2500 <> 2499 THEN 'a long shared prefix ' || id * 7919 % 19001 END AS text
            FROM range(20000) AS r(id)
            """;

    private static final List<String> ORDERS =
            List.of("ASC NULLS FIRST", "ASC NULLS LAST", "DESC NULLS FIRST", "DESC NULLS LAST");

    private static Connection duckDb;
    private static Statement reference;
    private static Engine engine;
    private static Session session;

    @BeforeAll
    static void open(@TempDir Path folder) throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        reference = duckDb.createStatement();
        engine = Engine.builder().threads(3).set("batch_size", "256").open();
        session = engine.openSession();
        String file = "'" + folder.resolve("rows.parquet") + "'";
        reference.execute("COPY (" + ROWS + ") TO " + file + " (ROW_GROUP_SIZE 2048)");
        for (String statement : List.of(
                "CREATE VIEW filed AS SELECT * FROM " + file,
                "CREATE TABLE loaded AS SELECT * FROM filed",
                "CREATE TABLE few AS SELECT id * 50 % 9000 AS k, id AS v FROM range(300) AS r(id)")) {
            session.execute(statement);
            reference.execute(statement);
        }
        // The reference sorts every row, so that its answers owe nothing to a cutoff of its own.
        reference.execute("SET disabled_optimizers = 'top_n'");
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
        engine.close();
        assertThat(engine.memoryInUse()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rising",
                "falling",
                "scattered",
                "few_nulls",
                "null_zones",
                "mostly_null",
                "extreme",
                "real",
                "zero_or_nan",
                "price",
                "wide",
                "flag",
                "day",
                "coded",
                "text"
            })
    void laterKeysBreakTies(String key) throws SQLException {
        for (String order : ORDERS) {
            check("SELECT id FROM %s ORDER BY " + key + " " + order + ", few_nulls DESC NULLS FIRST, falling LIMIT 25");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rising", "few_nulls", "mostly_null", "extreme", "real", "coded", "text"})
    void oneKeyNeedsNoTies(String key) throws SQLException {
        for (String order : ORDERS) {
            check("SELECT " + key + " FROM %s ORDER BY " + key + " " + order + " LIMIT 20 OFFSET 9");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, rising AS x FROM %s WHERE text LIKE '%%77%%' AND id %% 3 = 0",
                "SELECT id, -rising AS x FROM %s",
                "SELECT id + v AS id, rising AS x FROM %s JOIN few ON scattered = k",
                "SELECT id, v AS x FROM %s JOIN few ON scattered = k",
                "SELECT id + coalesce(v, 0) AS id, rising AS x FROM %s LEFT JOIN few ON scattered = k",
                "SELECT v AS id, rising AS x FROM %s RIGHT JOIN few ON id = k",
                "SELECT coalesce(id, v) AS id, rising AS x FROM %s FULL JOIN few ON id = k",
                "SELECT id, rising AS x FROM %s WHERE scattered NOT IN (SELECT k FROM few)",
                "SELECT id, rising AS x FROM %s UNION ALL SELECT falling, null_zones FROM loaded",
                "SELECT count(*) AS id, scattered AS x FROM %s GROUP BY scattered",
                "SELECT row_number() OVER (ORDER BY text NULLS LAST, id) AS id, rising AS x FROM %s",
                "SELECT id, rising AS x FROM %s ORDER BY scattered, id LIMIT 500"
            })
    void operatorsBetweenScanAndTopN(String rows) throws SQLException {
        for (String order : List.of("ASC NULLS FIRST", "DESC NULLS FIRST")) {
            check("SELECT id, x FROM (" + rows + ") AS t ORDER BY x " + order + ", id DESC LIMIT 15");
        }
    }

    /// A row that is read fails, since it divides by zero. Those of the middle cannot be among the first or the last.
    @Test
    void rowsBeyondTheCutoffAreNotRead() {
        try (Engine alone = Engine.builder().threads(1).open();
                Session single = alone.openSession()) {
            single.execute("CREATE TABLE t AS SELECT id FROM range(200000)");
            String query = "SELECT id FROM t WHERE 1 / (id - 100000) < 1 ORDER BY id %s LIMIT 2";
            assertThat(Results.lines(single, query.formatted("ASC"))).containsExactly("0", "1");
            assertThat(Results.lines(single, query.formatted("DESC"))).containsExactly("199999", "199998");
        }
    }

    private static void check(String query) throws SQLException {
        List<String> expected = Results.lines(reference, query.formatted("loaded"));
        for (String table : List.of("loaded", "filed")) {
            assertThat(Results.lines(session, query.formatted(table)))
                    .as(query, table)
                    .isEqualTo(expected);
        }
    }
}
