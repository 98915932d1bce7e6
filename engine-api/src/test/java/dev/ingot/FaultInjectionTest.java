package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.memory.SpillSpace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Runs each query again and again, failing one allocation or spill write each time, until none is left to fail. Every
/// run gives DuckDB's answer or the injected error, and leaves nothing behind.
///
/// A query that spills does so thousands of times, so there each path through the code fails once, unless
/// `-Dfaults.every=true`.
class FaultInjectionTest {
    private static final boolean EVERY = Boolean.getBoolean("faults.every");
    private static final int PATH_FRAMES = 16;
    private static final String INJECTED = "injected";
    private static final String TABLE = """
            CREATE TABLE t AS SELECT id, id * 2654435761 %% 1000000007 AS k, CASE WHEN id %% 2 = 0 THEN 1 ELSE id END AS hot,
              CASE WHEN id %% 9 = 0 THEN NULL ELSE id %% 50 END AS n, 'some text ' || CAST(id * 7 %% 5003 AS STRING) AS s
            FROM range(%d) AS r(id)""";

    /// Between them they use every operator. `@` stands for a folder that holds the table as files.
    private static final List<String> QUERIES = List.of(
            "SELECT id, upper(s) FROM t WHERE n = 7 AND s LIKE '%1%' UNION ALL VALUES (1, 'a') ORDER BY 1",
            "SELECT count(*), sum(c), max(m) FROM (SELECT k, count(*) AS c, min(s || '.') AS m FROM t GROUP BY k)",
            "SELECT n, count(DISTINCT s), max(k) FROM t GROUP BY ROLLUP (n) ORDER BY 1 NULLS FIRST, 2",
            "SELECT count(*), sum(e) FROM (SELECT hot, element_at(array_agg(n + id - id), 1) * 0 AS e FROM t "
                    + "WHERE n > 0 GROUP BY hot)",
            "SELECT count(*), max(a.s || b.s) FROM t a JOIN t b ON a.k = b.k",
            "SELECT /*+ MERGE(a) */ count(*), count(a.s), sum(b.id) FROM t a FULL JOIN t b ON a.hot = b.id",
            "SELECT /*+ SHUFFLE_HASH(b) */ count(*), sum(b.k) FROM t a LEFT JOIN t b ON a.s = b.s",
            "SELECT count(*) FROM t WHERE k NOT IN (SELECT k + n FROM t WHERE n < 9)",
            "SELECT count(*) FROM t a JOIN t b ON a.k BETWEEN b.k AND b.k + 50000",
            "SELECT sum(id * id), max(s) FROM (SELECT id, s FROM t ORDER BY upper(s), id LIMIT 2000 OFFSET 5)",
            "SELECT id, s FROM t ORDER BY n NULLS LAST, k LIMIT 3",
            "SELECT sum(r * id), max(p) FROM (SELECT id, rank() OVER (PARTITION BY hot ORDER BY k) AS r, "
                    + "min(s) OVER (PARTITION BY hot ORDER BY k ROWS 300 PRECEDING) AS p FROM t)",
            "WITH c AS (SELECT k, max(s) AS s FROM t GROUP BY k) "
                    + "SELECT count(*), max(s) FROM c WHERE k > (SELECT min(k) FROM c)",
            "WITH RECURSIVE r(i, d) AS (SELECT id, 0 FROM t UNION ALL SELECT i + 1, d + 1 FROM r WHERE d < 2) "
                    + "SELECT count(*), sum(i) FROM r",
            "SELECT count(*), sum(id), max(s) FROM '@/t.parquet' WHERE n > 3",
            "SELECT count(*), sum(id), max(s) FROM '@/t.csv' WHERE n > 3",
            "SELECT count(*), sum(id), max(s) FROM '@/t.jsonl' WHERE n > 3");

    /// Fails the first operation of each run whose key has not failed before.
    private static final class Faults {
        final Set<Object> failed = ConcurrentHashMap.newKeySet();
        final AtomicInteger operations = new AtomicInteger();
        final AtomicBoolean armed = new AtomicBoolean();
        final boolean byOrdinal;

        Faults(boolean byOrdinal) {
            this.byOrdinal = byOrdinal;
        }

        boolean strikes() {
            return armed.get() && failed.add(key()) && armed.getAndSet(false);
        }

        private Object key() {
            return byOrdinal
                    ? operations.getAndIncrement()
                    : StackWalker.getInstance()
                            .walk(frames -> frames.limit(PATH_FRAMES)
                                    .map(frame -> List.of(frame.getClassName(), frame.getByteCodeIndex()))
                                    .toList());
        }
    }

    private record FaultyBudget(MemoryBudget whole, Faults faults) implements ForwardingBudget {
        @Override
        public boolean tryReserve(long bytes, double share) {
            if (faults.strikes()) {
                throw new QueryException(SqlState.OUT_OF_MEMORY, INJECTED);
            }
            return whole.tryReserve(bytes, share);
        }

        @Override
        public boolean hasRoomFor(long bytes, double share) {
            return whole.hasRoomFor(bytes, share);
        }

        @Override
        public long limit() {
            return whole.limit();
        }
    }

    @TempDir
    Path folder;

    @Test
    void eachAllocationMayFail() throws SQLException {
        Faults faults = new Faults(true);
        try (Engine engine = Engine.builder().threads(2).open(budget -> new FaultyBudget(budget, faults))) {
            failInTurn(engine, 300, faults, "53200");
        }
    }

    @Test
    void eachAllocationOfAQueryThatSpillsMayFail() throws SQLException {
        Faults faults = new Faults(EVERY);
        try (Engine engine = spilling().open(budget -> new FaultyBudget(new StarvedBudget(budget), faults))) {
            failInTurn(engine, 5000, faults, "53200");
        }
    }

    @Test
    void eachSpillWriteMayFail() throws SQLException {
        Faults faults = new Faults(EVERY);
        try (Engine engine = spilling().open(StarvedBudget::new)) {
            engine.state().spillSpace().beforeEachWrite(() -> {
                if (faults.strikes()) {
                    throw new IOException(INJECTED);
                }
            });
            failInTurn(engine, 5000, faults, "53100");
        }
    }

    private Engine.Builder spilling() {
        return Engine.builder().threads(1).set("batch_size", "512").set("temp_directory", folder.toString());
    }

    private void failInTurn(Engine engine, int rows, Faults faults, String sqlState) throws SQLException {
        Session session = engine.openSession();
        SpillSpace disk = engine.state().spillSpace();
        session.execute(TABLE.formatted(rows));
        for (String file : List.of("t.parquet", "t.csv", "t.jsonl")) {
            session.execute("COPY (SELECT * FROM t) TO '" + folder.resolve(file) + "'");
        }
        long tables = engine.memoryInUse();
        int failures = 0;
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement reference = duckDb.createStatement()) {
            reference.execute(TABLE.formatted(rows));
            for (String query : QUERIES) {
                List<String> expected = Results.lines(reference, inDuckDb(query));
                faults.failed.removeIf(_ -> faults.byOrdinal);
                do {
                    faults.operations.set(0);
                    faults.armed.set(true);
                    try {
                        assertThat(Results.lines(session, query.replace("@", folder.toString())))
                                .as(query)
                                .isEqualTo(expected);
                    } catch (IngotException failure) {
                        assertThat(failure).as(query).hasMessageContaining(INJECTED);
                        assertThat(failure.sqlState()).as(query).isEqualTo(sqlState);
                        failures++;
                    }
                    assertThat(engine.memoryInUse()).as(query).isEqualTo(tables);
                    assertThat(disk.openFiles() + disk.usedBytes()).as(query).isZero();
                } while (!faults.armed.getAndSet(false));
            }
        }
        assertThat(failures).isGreaterThan(QUERIES.size());
    }

    private static String inDuckDb(String query) {
        return query.replaceAll("'@/t\\.\\w+'", "t").replace("element_at", "list_extract");
    }
}
