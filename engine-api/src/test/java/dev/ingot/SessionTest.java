package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.engine.Setting;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

class SessionTest extends EngineFixture {
    @Test
    void registeredVectorsAreRetainedAndNotCopied() {
        try (BufferAllocator allocator = new RootAllocator()) {
            IntVector numbers = new IntVector("n", allocator);
            for (int row = 0; row < 100_000; row++) {
                numbers.setSafe(row, row);
            }
            numbers.setValueCount(100_000);
            try (VectorSchemaRoot batch = VectorSchemaRoot.of(numbers)) {
                session.register("numbers", batch);
            }
            assertThat(engine.memoryInUse()).isLessThan(10_000);
            assertThat(rows("SELECT sum(n) FROM numbers")).containsExactly("4999950000");
            session.execute("CACHE TABLE numbers; UNCACHE TABLE numbers");
            assertThat(allocator.getAllocatedMemory()).isPositive();
            session.execute("DROP VIEW numbers");
            assertThat(allocator.getAllocatedMemory()).isZero();
        }
    }

    @Test
    void sessionsShareTablesButNotTemporaryViewsOrSettings() {
        session.execute("CREATE TABLE t AS SELECT 1 AS a; CREATE VIEW v AS SELECT a + 1 AS b FROM t;"
                + "CREATE TEMPORARY VIEW mine AS SELECT 3 AS c; SET threads = 3");
        try (Session other = engine.openSession()) {
            assertThat(Results.lines(other, "SELECT * FROM t, v")).containsExactly("1\t2");
            assertThat(Results.lines(other, "SET threads")).containsExactly("threads\t4");
            failure("42P01", () -> other.query("SELECT * FROM mine"));
        }
    }

    @Test
    void concurrentInsertsLoseNoRow() throws InterruptedException {
        session.execute("CREATE TABLE t (a INT)");
        List<Thread> writers = IntStream.range(0, 4)
                .mapToObj(_ -> Thread.ofPlatform().start(() -> {
                    for (int i = 1; i <= 25; i++) {
                        session.execute("INSERT INTO t VALUES (" + i + ")");
                    }
                }))
                .toList();
        for (Thread writer : writers) {
            writer.join();
        }
        assertThat(rows("SELECT count(*), sum(a) FROM t")).containsExactly("100\t1300");
    }

    @Test
    void theMemoryLimitFailsTheStatementAndNothingElse() {
        limitWithoutSpilling("4MB");
        failure("53200", () -> session.execute("CREATE TABLE t AS SELECT id * 1000003 AS a FROM range(100000000)"));
        failure("53200", () -> rows("SELECT id FROM range(100000000) ORDER BY id % 1000, id"));
        assertThat(engine.memoryInUse()).isZero();
        failure("42P01", () -> rows("SELECT * FROM t"));
        assertThat(rows("SELECT sum(id) FROM range(5)")).containsExactly("10");
    }

    @Test
    void valuesComeAsStandardJavaObjectsAndAsText() {
        session.set("spark.sql.session.timeZone", "+02:00");
        try (QueryResult result = session.query("""
                SELECT true, 1Y, 2S, 3, 4L, 1.5F, 2.5D, 0.00000001, 'é', DATE '1969-12-31',
                  TIMESTAMP '1970-01-01 01:00:00.5', TIMESTAMP_NTZ '1970-01-01 01:00:00', INTERVAL '1-2' YEAR TO MONTH,
                  INTERVAL '36' HOUR, NULL""")) {
            result.loadNextBatch();
            List<Integer> columns = IntStream.range(0, 15).boxed().toList();
            assertThat(columns.stream().map(column -> result.value(column, 0)))
                    .containsExactly(
                            true,
                            (byte) 1,
                            (short) 2,
                            3,
                            4L,
                            1.5f,
                            2.5,
                            new BigDecimal("0.00000001"),
                            "é",
                            LocalDate.of(1969, 12, 31),
                            Instant.parse("1969-12-31T23:00:00.5Z"),
                            LocalDateTime.of(1970, 1, 1, 1, 0),
                            Period.of(1, 2, 0),
                            Duration.ofHours(36),
                            null);
            assertThat(columns.stream().map(column -> result.text(column, 0)))
                    .containsExactly(
                            "true",
                            "1",
                            "2",
                            "3",
                            "4",
                            "1.5",
                            "2.5",
                            "0.00000001",
                            "é",
                            "1969-12-31",
                            "1970-01-01 01:00:00.5",
                            "1970-01-01 01:00:00",
                            "INTERVAL '1-2' YEAR TO MONTH",
                            "INTERVAL '36' HOUR",
                            null);
        }
    }

    @Test
    void anErrorPointsIntoItsScript() {
        IngotException failure = failure("42703", () -> session.execute("""
                CREATE TABLE sales (region STRING, amount INT);
                -- SELECT '😀', sum(amuont) FROM sales
                SELECT '😀', sum(amuont) FROM sales"""));
        assertThat(failure.line()).hasValue(3);
        assertThat(failure.column()).hasValue(17);
        assertThat(failure.hint().orElseThrow()).contains("amount");
        assertThat(failure.getMessage().lines())
                .containsSequence("  SELECT '😀', sum(amuont) FROM sales", "                  ^^^^^^");
    }

    @Test
    void aLongLineIsShownAroundTheError() {
        String padding = "1 + ".repeat(50);
        IngotException failure = failure("42703", () -> rows("SELECT " + padding + "oops, " + padding + "1"));
        List<String> lines = failure.getMessage().lines().toList();
        assertThat(lines.get(1)).startsWith("  ...").endsWith("...").hasSizeLessThan(120);
        assertThat(lines.get(2).indexOf("^^^^")).isEqualTo(lines.get(1).indexOf("oops"));
        assertThat(failure("42601", () -> rows("SELECT 1 +\n")).line()).isPresent();
        failure("42617", () -> rows(" "));
    }

    @Test
    void anythingUnexpectedIsAnEngineBug() {
        failure("XX000", () -> IngotException.guard(() -> List.of().getFirst()));
    }

    @Test
    void aQueryShowsEachOfItsPlansWithoutRunning() {
        session.execute("CREATE TABLE t AS SELECT id FROM range(10)");
        Query query = session.sql("SELECT id DIV 0 FROM t WHERE id > 2 + 3");
        assertThat(query.parsedPlan()).contains("Unresolved");
        assertThat(query.analyzedPlan()).contains("Scan t", "2 + 3").doesNotContain("Unresolved");
        assertThat(query.optimizedPlan()).contains("id > 5");
        assertThat(query.physicalPlan()).contains("Scan t");
        assertThat(session.sql("SELECT * FROM missing").parsedPlan()).contains("missing");
    }

    @Test
    void explainHasFiveForms() {
        session.execute("CREATE TABLE t AS SELECT id, id % 3 AS k FROM range(1000)");
        String query = " SELECT k, sum(id) FROM t WHERE id >= 1 + 1 GROUP BY k";
        assertThat(plan("EXPLAIN" + query)).startsWith("== Physical Plan ==").contains("Aggregate", "Scan t");
        assertThat(plan("EXPLAIN EXTENDED" + query))
                .containsSubsequence("== Parsed", "== Analyzed", "== Optimized", "== Physical");
        assertThat(plan("EXPLAIN COST" + query)).contains("~3 rows");
        assertThat(plan("EXPLAIN CODEGEN" + query)).contains("class ", "for (");
        assertThat(plan("EXPLAIN ANALYZE" + query))
                .containsSubsequence("== Pipelines", "== Adaptive Decisions", "rows 3,");
        session.set("trace_rules", "true");
        assertThat(plan("EXPLAIN" + query)).containsSubsequence("== Rule Trace", "ConstantFolding");
        session.set("disabled_rules", "ConstantFolding");
        assertThat(plan("EXPLAIN" + query)).doesNotContain("ConstantFolding");
    }

    @Test
    void explainNumbersAJoinAsItsPipelinesDo() {
        String text = plan("EXPLAIN ANALYZE SELECT a.id FROM range(100) a JOIN range(10) b ON a.id % 7 = b.id");
        assertThat(text).containsPattern("(?s)Join #(\\d+) .*Build join #\\1\\b");
    }

    private String plan(String explain) {
        return rows(explain).getFirst();
    }

    @Test
    void theBuilderAndSetShareOneDefinition() throws IOException {
        assertThat(failure("42K0I", () -> Engine.builder().set("thraeds", "2")).hint())
                .contains("did you mean \"threads\"?");
        failure("22022", () -> Engine.builder().threads(0));
        String manual = Files.readString(Path.of("../docs/settings.md"));
        for (Setting<?> setting : Setting.ALL) {
            assertThat(manual)
                    .contains("`" + setting.key() + "`", setting.sparkKey().orElse(""));
        }
    }

    @Test
    void runsWithoutJvmFlagsAndSaysOnceWhichAreMissing() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(java.waitFor()).as(output).isZero();
        assertThat(output)
                .containsOnlyOnce("--add-modules jdk.incubator.vector")
                .contains("[0\t2450, 1\t2500]");
    }

    static final class Host {
        public static void main(String[] arguments) {
            Engine.open().close();
            try (Engine engine = Engine.open()) {
                Session session = engine.openSession();
                session.execute("CREATE TABLE t AS SELECT id, id % 2 AS k FROM range(1000)");
                System.out.println(
                        Results.lines(session, "SELECT k, sum(id) FROM t WHERE id < 100 GROUP BY k ORDER BY k"));
            }
        }
    }
}
