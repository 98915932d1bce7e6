package dev.ingot;

import static dev.ingot.StatedLimitsTest.list;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Statements that tools write: each must give its answer through methods that the JIT compiles.
class LargeStatementsTest extends EngineFixture {
    private static final int MANY = 2000;
    private static final String COLUMNS = list(MANY, ", ", n -> "c" + n);

    @BeforeEach
    void createTable() {
        session.execute(
                "SET threads = 1; SET batch_size = 8; CREATE TABLE t AS SELECT nullif(id, 9) AS id FROM range(10)");
    }

    @AfterEach
    void theJitTakesEveryMethod() {
        assertThat(engine.largestGeneratedMethod()).isLessThan(8000);
    }

    private void assertCount(int expected, String condition) {
        assertThat(rows("SELECT count(*) FROM t WHERE " + condition)).containsExactly(String.valueOf(expected));
    }

    @Test
    void aLongInList() {
        assertCount(5, "id IN (" + list(10_000, ", ", n -> "" + 2 * n) + ")");
        assertCount(3, "'s' || id IN (" + list(10_000, ", ", n -> "'s" + 3 * n + "'") + ")");
    }

    @Test
    void aLongCase() {
        assertCount(
                1, "CASE " + list(MANY, " ", n -> "WHEN id + 1995 = " + n + " THEN 'v" + n + "'") + " END = 'v1999'");
    }

    @Test
    void longChains() {
        assertCount(7, list(MANY, " AND ", n -> "id + " + n + " <> 1"));
        assertCount(2, list(MANY, " OR ", n -> "id + " + n + " = 1"));
        assertCount(1, list(MANY, " + ", _ -> "id") + " = " + 3 * MANY);
    }

    @Test
    void manyBranchesOfAUnion() {
        assertThat(rows("SELECT sum(n) FROM ("
                        + list(500, " UNION ALL ", n -> "SELECT id + " + n + " AS n FROM t WHERE id = 1") + ")"))
                .containsExactly(String.valueOf(500 * 501 / 2));
    }

    @Test
    void manyColumns() {
        session.execute(
                "CREATE TABLE w AS SELECT " + list(MANY, ", ", n -> "id + " + n + " AS c" + n) + " FROM range(9)");
        session.execute("INSERT INTO w (" + COLUMNS + ") SELECT * FROM w WHERE c0 = 4");
        String fourth = list(MANY, "\t", n -> "" + (4 + n));
        assertThat(rows("SELECT " + COLUMNS + ", count(*) FROM w GROUP BY " + COLUMNS + " ORDER BY " + COLUMNS))
                .hasSize(9)
                .element(4)
                .isEqualTo(fourth + "\t2");
        assertThat(rows("SELECT * FROM w a JOIN w b ON a.c4 = b.c0 WHERE a.c0 = 4"))
                .containsExactly(
                        fourth + "\t" + list(MANY, "\t", n -> "" + (8 + n)),
                        fourth + "\t" + list(MANY, "\t", n -> "" + (8 + n)));
    }
}
