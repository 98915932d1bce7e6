package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.StatedLimit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Every statement here is sent from a thread with a small stack.
class StatedLimitsTest extends EngineFixture {
    private static final int SMALL_STACK = 256 << 10;

    static String list(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private static String nest(int depth, String before, String inside, String after) {
        return before.repeat(depth) + inside + after.repeat(depth);
    }

    private static <T> T onSmallStack(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().stackSize(SMALL_STACK).start(task);
        return task.get();
    }

    private static void assertRefused(StatedLimit limit, Runnable action) throws Exception {
        QueryException expected = limit.exceeded();
        assertThat(onSmallStack(() -> failure(expected.state().code(), action::run))
                        .reason())
                .endsWith(expected.reason());
    }

    private static String chain(int length, String first, String next) {
        return "WITH t0 AS (" + first + "), "
                + list(length, ", ", n -> "t" + (n + 1) + " AS (" + next.replace("$", "t" + n) + ")")
                + " SELECT * FROM t" + length;
    }

    static Stream<Arguments> beyond() {
        return Stream.of(
                Arguments.of(StatedLimit.TOKENS, "SELECT " + "1,".repeat(500_000) + "1"),
                Arguments.of(StatedLimit.BRACKETS, "SELECT " + nest(1001, "(", "1", ")")),
                Arguments.of(StatedLimit.LEVELS, "SELECT " + "NOT ".repeat(20_000) + "TRUE"),
                Arguments.of(StatedLimit.LEVELS, "SELECT 1" + " + 1".repeat(5001)),
                Arguments.of(StatedLimit.LEVELS, "SELECT 1" + " EXCEPT SELECT 1".repeat(5001)),
                Arguments.of(StatedLimit.JOINS, "SELECT 1 FROM range(1)" + ", range(1)".repeat(1001)),
                Arguments.of(StatedLimit.JOINS, "SELECT 1" + ", (SELECT 1)".repeat(1001)),
                Arguments.of(StatedLimit.COLUMNS, nest(40, "SELECT *, * FROM (", "SELECT 1", ")")),
                Arguments.of(StatedLimit.COLUMNS, "CREATE TABLE t (" + list(10_001, ", ", n -> "c" + n + " INT") + ")"),
                Arguments.of(StatedLimit.TYPE_LEVELS, "SELECT CAST(NULL AS " + nest(101, "ARRAY<", "INT", ">") + ")"),
                Arguments.of(StatedLimit.TYPE_LEVELS, chain(101, "SELECT 1 AS x", "SELECT array(x) AS x FROM $")),
                Arguments.of(
                        StatedLimit.TYPE_PARTS,
                        chain(40, "SELECT 1 AS x", "SELECT struct(x AS a, x AS b) AS x FROM $")));
    }

    @ParameterizedTest(name = "{index} {0}")
    @MethodSource("beyond")
    void aStatementPastALimitIsRefused(StatedLimit limit, String sql) throws Exception {
        assertRefused(limit, () -> session.execute(sql));
    }

    @Test
    void dataFramesAreHeldToTheLimitsToo() throws Exception {
        DataFrame deep = Stream.iterate(session.range(1), frame -> frame.as("t"))
                .skip(100_000)
                .findFirst()
                .orElseThrow();
        assertRefused(StatedLimit.LEVELS, deep::collect);
        DataFrame vast = Stream.iterate(session.range(1), frame -> frame.union(frame))
                .skip(40)
                .findFirst()
                .orElseThrow();
        assertRefused(StatedLimit.NODES, vast::collect);
    }

    @Test
    void viewsThatDoubleAreRefusedBeforeTheyAreWrittenOut() throws Exception {
        session.execute("CREATE VIEW v0 AS SELECT 1 AS x");
        for (int n = 1; n <= 30; n++) {
            session.execute("CREATE VIEW v" + n + " AS SELECT 1 AS x");
        }
        // From the top down, each is small when it is made.
        for (int n = 30; n > 0; n--) {
            session.execute("CREATE OR REPLACE VIEW v%d AS TABLE v%d UNION ALL TABLE v%<d".formatted(n, n - 1));
        }
        assertRefused(StatedLimit.EXPANSION, () -> rows("TABLE v30"));
    }

    /// The smaller depths are just within what stays on the caller's stack.
    @ParameterizedTest
    @ValueSource(ints = {10, 20, 44, 150})
    void deepStatementsWithinTheLimitsRun(int depth) throws Exception {
        String one = "SELECT id AS x FROM range(1)";
        for (String sql : List.of(
                "SELECT " + nest(depth, "(", "id", " + 1)") + " FROM range(1)",
                "SELECT id" + " + 1".repeat(depth) + " FROM range(1)",
                "SELECT " + nest(depth, "CASE WHEN id = 0 THEN ", "id + " + depth, " END") + " FROM range(1)",
                nest(depth, "SELECT x + 1 AS x FROM (", one, ")"),
                chain(depth, one, "SELECT x + 1 AS x FROM $"),
                nest(Math.min(depth, 60), "SELECT (", "SELECT id + " + depth + " FROM range(1)", ")"))) {
            assertThat(onSmallStack(() -> rows(sql))).containsExactly(String.valueOf(depth));
        }
    }

    @Test
    void aPlanOfManyStagesIsExplainedAndProfiled() throws Exception {
        String sql = chain(200, "SELECT id AS x FROM range(2)", "SELECT max(x) + 1 AS x FROM $");
        assertThat(onSmallStack(() -> rows("EXPLAIN EXTENDED " + sql).getFirst()))
                .contains("Aggregate");
        QueryResult result = onSmallStack(() -> session.query(sql));
        assertThat(onSmallStack(() -> result.rows().toList().getFirst().get(0))).isEqualTo(201L);
        QueryProfile profile = onSmallStack(() -> result.profile().orElseThrow());
        assertThat(onSmallStack(() -> QueryProfile.toHtml(List.of(profile)))).contains("Aggregate");
    }

    @Test
    void aPreparedPlanGetsItsStackInEveryRun() throws Exception {
        PreparedQuery query =
                onSmallStack(() -> session.prepare("SELECT id + ?" + " + id".repeat(600) + " FROM range(1, 2)"));
        for (long value : List.of(1L, 2L)) {
            assertThat(onSmallStack(
                            () -> query.run(value).rows().toList().getFirst().values()))
                    .containsExactly(601 + value);
        }
    }

    @Test
    void theDeepestTypeAndJsonAreRead() throws Exception {
        String deepest = nest(100, "[", "1", "]");
        session.execute("CREATE TABLE t AS SELECT " + nest(100, "array(", "id", ")") + " AS x FROM range(1, 2)");
        assertThat(onSmallStack(() -> rows("SELECT * FROM t"))).containsExactly(deepest);
        assertThat(onSmallStack(() -> session.table("t").collect().getFirst().get(0)))
                .hasToString(deepest);
        // Spark gives NULL for JSON that its parser refuses.
        assertThat(onSmallStack(() -> rows("SELECT json_array_length(repeat('[', 100000) || id) FROM range(1)")))
                .containsExactly("NULL");
    }
}
