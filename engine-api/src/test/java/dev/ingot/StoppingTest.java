package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The statements would take hours, so each test ends only if they are stopped.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest extends FileFixture {
    private static final String ENDLESS = "range(1000000000000000)";
    private static final String BACKTRACKING = "repeat('a', 60) || '!' RLIKE '^(.*a){25}\\\\1$'";

    static List<String> endless() {
        return List.of(
                "SELECT max(hash(id)) FROM " + ENDLESS,
                "SELECT * FROM " + ENDLESS + " ORDER BY hash(id) LIMIT 5",
                "SELECT * FROM " + ENDLESS + " ORDER BY hash(id)",
                "SELECT hash(id), count(*) FROM " + ENDLESS + " GROUP BY 1",
                "SELECT count(*) FROM " + ENDLESS + " a JOIN " + ENDLESS + " b ON hash(a.id) = b.id",
                "SELECT count(*) FROM range(1000000) a ANTI JOIN range(200000) b ON hash(a.id, b.id) + 0.5 = a.id",
                "SELECT sum(id) OVER (ORDER BY hash(id)) FROM " + ENDLESS,
                "CREATE TABLE never AS SELECT hash(id) AS n FROM " + ENDLESS,
                "WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT 1 - n FROM r) SELECT max(n) FROM r",
                "SELECT " + BACKTRACKING,
                "SELECT id || " + BACKTRACKING.replace("^", "^.") + " FROM range(1)",
                "SELECT levenshtein(repeat('a', 2000000) || id, repeat('b', 2000000)) FROM range(1)",
                "SELECT repeat('a', 4000000) || id LIKE '%_' || repeat('a', 2000000) || 'b' FROM range(1)",
                "SELECT instr(repeat('a', 8000000) || id, repeat('a', 4000000) || 'ba') FROM range(1)",
                "SELECT exists(s, a -> exists(s, b -> exists(s, c -> exists(s, d -> a + b + c + d < 0)))) FROM (SELECT sequence(id, 999) AS s FROM range(1))");
    }

    @ParameterizedTest
    @MethodSource("endless")
    void aTimeoutStops(String sql) {
        session.execute("SET recursion_level_limit = -1; SET recursion_row_limit = -1");
        session.set("timeout", "120ms");
        assertThat(failure("HYT00", () -> session.execute(sql))).hasMessageContaining("120 ms");
        assertThat(engine.memoryInUse()).isZero();
    }

    @Test
    void aTimeoutLeavesNoPartOfACopy() {
        session.set("timeout", "100ms");
        failure("HYT00", () -> session.execute("COPY (SELECT * FROM " + ENDLESS + ") TO " + at("never.parquet")));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theSettingIsATimeoutToJdbc() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:ingot:?timeout=50ms")) {
            assertThatThrownBy(() -> connection
                            .createStatement()
                            .executeQuery(endless().getFirst())
                            .next())
                    .isInstanceOf(SQLTimeoutException.class);
        }
    }

    /// Folding the constant is what never ends.
    @Test
    void planningIsStopped() {
        session.set("timeout", "100ms");
        failure("HYT00", session.sql("SELECT " + BACKTRACKING)::optimizedPlan);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100})
    void anInterruptStopsAndIsKept(int brackets) throws Exception {
        for (String value : List.of(BACKTRACKING, "(" + endless().getFirst() + ")")) {
            Query query = session.sql("SELECT " + "(".repeat(brackets) + value + ")".repeat(brackets));
            FutureTask<Boolean> interrupted = new FutureTask<>(() -> {
                failure("HY008", query::execute);
                return Thread.currentThread().isInterrupted();
            });
            Thread thread = Thread.ofPlatform().start(interrupted);
            Thread.sleep(50);
            thread.interrupt();
            assertThat(interrupted.get()).isTrue();
        }
    }

    @Test
    void aShortQueryPassesLongOnes() throws Exception {
        Query endless = session.sql(endless().getFirst());
        try (ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<Long>> running = Stream.generate(() -> clients.submit(endless::execute))
                    .limit(3)
                    .toList();
            while (endless.progress().isEmpty()) {
                Thread.sleep(1);
            }
            assertThat(rows("SELECT count(DISTINCT id % 1000) FROM range(100000)"))
                    .containsExactly("1000");
            assertThat(running).noneMatch(Future::isDone);
            endless.cancel();
        }
    }

    @Test
    void shortInsertsDoNotMakeALongOneStartAgain() {
        session.execute("CREATE TABLE t (n BIGINT)");
        AtomicInteger calls = new AtomicInteger();
        session.registerFunction("meddle", JavaFunction.of(Long.class, Long.class, id -> {
            calls.incrementAndGet();
            session.execute("INSERT INTO t VALUES (1)");
            return id;
        }));
        session.execute("INSERT INTO t SELECT meddle(id) FROM range(5, 6)");
        assertThat(calls).hasValue(1);
        assertThat(rows("SELECT * FROM t")).containsExactly("1", "5");
    }

    enum Closed {
        RESULT,
        TABLE,
        SESSION,
        ENGINE
    }

    /// Memory is checked in tests, so a read of what has been freed would be an internal error.
    @ParameterizedTest
    @EnumSource
    void closingWhileAQueryReadsIsSafe(Closed closed) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 4; round++) {
            Engine own = Engine.builder().threads(3).set("batch_size", "64").open();
            Session user = own.openSession();
            user.execute("CREATE TABLE t AS SELECT id, 'name ' || id AS name FROM range(300)");
            QueryResult result = user.query("SELECT a.name, b.name FROM t a JOIN t b ON a.id % 3 = b.id % 3");
            FutureTask<String> reader = new FutureTask<>(() -> {
                try (result) {
                    return result.rows()
                                    .filter(row -> row.toString().contains("name "))
                                    .mapToInt(_ -> 1)
                                    .sum() + " rows";
                } catch (IngotException failure) {
                    return failure.sqlState();
                }
            });
            Thread.ofPlatform().start(reader);
            Thread.sleep(random.nextInt(8));
            switch (closed) {
                case RESULT -> result.close();
                case TABLE -> user.execute("DROP TABLE t");
                case SESSION -> user.close();
                case ENGINE -> own.close();
            }
            assertThat(reader.get())
                    .isIn(closed == Closed.TABLE ? List.of("30000 rows") : List.of("30000 rows", "HY008", "08003"));
            own.close();
            assertThat(own.memoryInUse()).isZero();
        }
    }
}
