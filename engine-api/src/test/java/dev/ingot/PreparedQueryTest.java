package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PreparedQueryTest extends EngineFixture {
    @BeforeEach
    void createTable() {
        session.execute("""
                CREATE TABLE t AS SELECT id, CAST(id % 7 AS INT) AS k, concat('n', id) AS name, CAST(id / 4 AS DECIMAL(10,2)) AS price,
                    date_add(DATE '2020-01-01', CAST(id AS INT)) AS day FROM range(1000)""");
    }

    private static List<String> run(PreparedQuery query, Object... values) {
        try (QueryResult result = query.run(values)) {
            return Results.lines(result);
        }
    }

    @Test
    void keepsItsPlanAndCodeUntilSomethingChanges() {
        PreparedQuery query = session.prepare("SELECT name FROM t WHERE id = ?");
        assertThat(run(query, 5L)).containsExactly("n5");
        long compiled = engine.compiledClasses();
        assertThat(run(query, 999L)).containsExactly("n999");
        assertThat(run(query, 1000L)).isEmpty();
        session.execute("SET threads");
        assertThat(query.plannings()).isOne();
        assertThat(engine.compiledClasses()).isEqualTo(compiled);

        session.execute("INSERT INTO t (id, name) VALUES (1000, 'new')");
        assertThat(run(query, 1000L)).containsExactly("new");
        session.execute("CREATE TEMPORARY VIEW t AS SELECT 1000 AS id, 'view' AS name");
        assertThat(run(query, 1000L)).containsExactly("view");
        session.set("threads", "1");
        assertThat(run(query, 1000L)).containsExactly("view");
        assertThat(query.plannings()).isEqualTo(4);
        session.execute("DROP VIEW t; DROP TABLE t");
        failure("42P01", () -> query.run(1L));
    }

    @Test
    void seesChangesThroughViewsAndCaches() {
        session.execute("CREATE VIEW v AS SELECT id FROM t; CACHE TABLE v");
        PreparedQuery query = session.prepare("SELECT count(*) FROM v WHERE id >= ?");
        assertThat(run(query, 990)).containsExactly("10");
        session.execute("INSERT INTO t (id) VALUES (2000)");
        assertThat(run(query, 990)).containsExactly("11");
    }

    /// The reference is the same statement with its values written out.
    @Test
    void answersAsLiteralsWould() {
        Map<Object, String> literals = new LinkedHashMap<>();
        List.of(3, 0, -1, 500, Integer.MAX_VALUE).forEach(value -> literals.put(value, value.toString()));
        List.of(4L, Long.MAX_VALUE, 2L).forEach(value -> literals.put(value, value + "L"));
        List.of("2.5", "3.0", "12.25").forEach(value -> literals.put(new BigDecimal(value), value));
        List.of(2.0, 6.5).forEach(value -> literals.put(value, value + "D"));
        List.of("5", "x", "n1%", "2020-02-01").forEach(value -> literals.put(value, "'" + value + "'"));
        literals.put(LocalDate.of(2020, 1, 9), "DATE '2020-01-09'");
        literals.put(LocalDate.of(2021, 1, 9), "DATE '2021-01-09'");
        literals.put(Instant.parse("2020-01-03T12:00:00Z"), "TIMESTAMP '2020-01-03 12:00:00'");
        literals.put(null, "NULL");
        for (String sql : List.of(
                "SELECT count(*), sum(id) FROM t WHERE k = :p",
                "SELECT count(*) FROM t WHERE price < :p OR day = :p",
                "SELECT count(*) FROM t WHERE price <= :p AND id NOT IN (:p, 7)",
                "SELECT count(*) FROM t WHERE day > :p",
                "SELECT count(*) FROM t WHERE name LIKE :p",
                "SELECT price / :p, round(price, :p) FROM t WHERE id = 7",
                "SELECT id FROM t WHERE id < 9 ORDER BY id DESC LIMIT :p",
                "SELECT k + :p, count(*) FROM t GROUP BY k + :p ORDER BY 1",
                "SELECT count(*) FROM t a JOIN t b ON a.id = b.k + :p WHERE b.id BETWEEN :p AND 600",
                "WITH c AS (SELECT k, max(id) m FROM t WHERE id > :p GROUP BY k) SELECT count(*) FROM c WHERE m > (SELECT min(m) FROM c)",
                "SELECT sum(id) OVER (ORDER BY id ROWS :p PRECEDING), lag(id, 1, :p) OVER (ORDER BY id) FROM t WHERE id < 4 ORDER BY id",
                "WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < :p AND n < 9) SELECT max(n) FROM r",
                "SELECT array(id, :p)[1], coalesce(nullif(k, :p), -1) FROM t WHERE id = 3",
                "SELECT * FROM VALUES (:p, :p IS NULL)")) {
            PreparedQuery query = session.prepare(sql);
            literals.forEach((value, literal) -> assertThat(outcome(() -> query.run(new Object[] {value})))
                    .as("%s with %s", sql, literal)
                    .isEqualTo(outcome(() -> session.query(sql.replace(":p", literal)))));
        }
    }

    private static Object outcome(Supplier<QueryResult> run) {
        try (QueryResult result = run.get()) {
            return List.of(result.columns().stream().map(ResultColumn::type).toList(), Results.lines(result));
        } catch (IngotException failure) {
            return failure.sqlState();
        }
    }

    @Test
    void theClockAndRandomValuesMoveOn() {
        for (String sql : List.of("SELECT rand() + ?", "SELECT now(), ?")) {
            PreparedQuery query = session.prepare(sql);
            assertThat(run(query, 1)).isNotEqualTo(run(query, 1));
        }
    }

    @Test
    void runsOnManyThreadsAtOnce() {
        PreparedQuery query = session.prepare("SELECT count(*) FROM t a JOIN t b ON a.id = b.id WHERE a.id < ?");
        IntStream.range(0, 200)
                .parallel()
                .forEach(limit -> assertThat(run(query, limit)).containsExactly("" + limit));
    }

    @Test
    void namedAndMissingValues() {
        PreparedQuery query = session.prepare("SELECT :b, :a, ':c', :b::string");
        assertThat(query.parameterNames()).containsExactly("b", "a");
        assertThat(Results.lines(query.bindNamed(Map.of("a", "it's", "b", 2)).run()))
                .containsExactly("2\tit's\t:c\t2");
        assertThat(failure("42P02", () -> query.bindNamed(Map.of("b", 2))).column())
                .hasValue(12);
        failure("42P02", () -> query.bind(1));
        failure("07001", () -> query.bind(1, 2, 3));
        failure("42P02", () -> session.query("SELECT ?"));
        failure("42613", () -> session.prepare("SELECT ?, :a"));
        failure("0A000", () -> session.prepare("CREATE VIEW v AS SELECT ?"));
        failure("0A000", () -> session.query("SELECT ?", new Object()));
        failure("22003", () -> session.query("SELECT ?", Instant.MAX));
    }

    @Test
    void everyKindOfValueComesBack() {
        PreparedQuery query = session.prepare("SELECT ?");
        for (Object value : List.of(
                true,
                (byte) 1,
                (short) 2,
                3,
                4L,
                5f,
                6d,
                new BigDecimal("0.007"),
                new BigDecimal("1".repeat(38)),
                "é",
                new byte[] {1},
                LocalDate.of(1, 2, 3),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDateTime.of(2020, 1, 2, 3, 4),
                Period.of(1, 2, 0),
                Duration.ofMillis(-1500))) {
            try (QueryResult result = query.run(value)) {
                assertThat(result.loadNextBatch()).isTrue();
                assertThat(result.value(0, 0)).isEqualTo(value);
            }
        }
    }

    @Test
    void aBatchIsStoredWholeOrNotAtAll() {
        session.execute("CREATE TABLE b (id INT NOT NULL, amount DECIMAL(8,2), note STRING, tag STRING)");
        PreparedQuery insert = session.prepare("INSERT INTO b (tag, id, amount, note) VALUES ('x', ?, ?, ?)");
        List<Object[]> rows = new ArrayList<>();
        IntStream.range(0, 70_000)
                .forEach(id -> rows.add(new Object[] {id, BigDecimal.valueOf(id, id % 2), id % 10 == 0 ? null : "n"}));
        rows.add(new Object[] {1L << 40, null, null});
        failure("22003", () -> insert.executeBatch(rows));
        assertThat(rows("SELECT count(*) FROM b")).containsExactly("0");
        rows.removeLast();
        assertThat(insert.executeBatch(rows)).hasSize(70_000).containsOnly(1);
        assertThat(rows("SELECT count(note), max(tag), sum(amount) FROM b")).containsExactly("63000\tx\t1347465000.00");
    }

    @Test
    void eachValueOfABatchKeepsItsOwnMeaning() {
        session.execute("CREATE TABLE b (text STRING)");
        List<Object[]> values = Stream.<Object>of(new BigDecimal("1.5"), new BigDecimal("1.50"), 7, true, "s")
                .map(value -> new Object[] {value})
                .toList();
        session.prepare("INSERT INTO b VALUES (?)").executeBatch(values);
        session.prepare("INSERT INTO b SELECT upper(?) FROM range(2)").executeBatch(values.subList(4, 5));
        assertThat(rows("TABLE b")).containsExactly("1.5", "1.50", "7", "true", "s", "S", "S");
    }
}
