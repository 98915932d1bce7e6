package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What a change to a table means for the statements around it.
class TableChangesTest extends EngineFixture {
    private static final int ROWS = 50_000;

    @BeforeEach
    void createTable() {
        session.execute("CREATE TABLE t (id BIGINT NOT NULL); INSERT INTO t SELECT id FROM range(" + ROWS + ")");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t SELECT id FROM t",
                "INSERT OVERWRITE t SELECT -id FROM t WHERE id < 5",
                "TRUNCATE TABLE t",
                "CREATE OR REPLACE TABLE t AS SELECT 1 AS id"
            })
    void aRunningQueryKeepsItsSnapshot(String change) {
        // With one thread, no row is read before the result asks for it.
        session.execute("SET threads = 1");
        try (QueryResult result = session.query("SELECT id FROM t")) {
            session.execute(change);
            assertThat(Results.lines(result)).hasSize(ROWS).startsWith("0", "1").endsWith("49999");
        }
        assertThat(rows("SELECT count(*) <> " + ROWS + " FROM t")).containsExactly("true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INTO", "OVERWRITE"})
    void anInsertThatFailsAtItsLastRowChangesNothing(String mode) {
        long held = engine.memoryInUse();
        failure("22012", () -> session.execute("INSERT " + mode + " t SELECT 1 DIV (49999 - id) FROM t"));
        failure("42000", () -> session.execute("INSERT " + mode + " t SELECT nullif(id, 49999) FROM t"));
        assertThat(rows("SELECT count(*), sum(id) FROM t")).containsExactly(ROWS + "\t" + ROWS * (ROWS - 1L) / 2);
        assertThat(engine.memoryInUse()).isEqualTo(held);
    }

    @Test
    void smallInsertsAreMergedAndKeepTheirOrder() {
        session.execute("TRUNCATE TABLE t; INSERT INTO t VALUES (0)");
        long oneInsert = engine.memoryInUse();
        int inserts = 300;
        for (int id = 1; id < inserts; id++) {
            session.execute("INSERT INTO t VALUES (" + id + ")");
        }
        assertThat(rows("SELECT id FROM t"))
                .isEqualTo(IntStream.range(0, inserts).mapToObj(String::valueOf).toList());
        assertThat(engine.memoryInUse()).isLessThan(oneInsert * inserts / 10);
    }

    @Test
    void aRecursionCompilesAndKeepsNoMoreForMoreLevels() {
        String walk = "WITH RECURSIVE r (n) MAX RECURSION LEVEL 5000 AS (SELECT 0L UNION ALL "
                + "SELECT id + 1 FROM r JOIN t ON id = n WHERE n < %d) SELECT max(n) FROM r";
        assertThat(rows(walk.formatted(1100))).containsExactly("1100");
        long classes = engine.compiledClasses();
        assertThat(classes).isLessThan(20);
        limitWithoutSpilling("16MB");
        assertThat(rows(walk.formatted(2000))).containsExactly("2000");
        assertThat(engine.compiledClasses()).isEqualTo(classes);
    }
}
