package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The limit holds, and what does not fit goes to files that nobody else sees.
class MemoryLimitTest extends EngineFixture {
    /// The multiplier is coprime with the modulus, so the keys are the numbers below it in another order.
    private static final String SHUFFLED = "(SELECT id * 7919 % 200000 AS k, 'text ' || id AS s FROM range(200000))";

    private static final String SORT = "SELECT k, s FROM " + SHUFFLED + " ORDER BY k";

    @TempDir
    Path folder;

    @BeforeEach
    void limit() {
        session.execute("SET memory_limit = '4MB'; SET temp_directory = '" + folder.resolve("spill") + "'");
    }

    @Test
    void aSortOrATopLargerThanMemoryFinishes() {
        List<String> keys =
                LongStream.range(0, 200_000).mapToObj(Long::toString).toList();
        assertThat(rows(SORT).stream().map(row -> row.split("\t", 2)[0])).isEqualTo(keys);
        assertThat(rows(SORT + " LIMIT 150001").stream().map(row -> row.split("\t", 2)[0]))
                .isEqualTo(keys.subList(0, 150_001));
        assertThat(rows("EXPLAIN ANALYZE " + SORT).getFirst()).contains(", spilled ");
    }

    @Test
    void oneWindowPartitionOrOneGroupMayBeLargerThanMemory() {
        assertThat(rows("SELECT count(*) FROM (SELECT k, s, row_number() OVER (ORDER BY k) AS r FROM " + SHUFFLED
                        + ") WHERE r = k + 1 AND s LIKE 'text%'"))
                .containsExactly("200000");
        assertThat(rows("SELECT size(collect_list(s)), median(k) FROM " + SHUFFLED))
                .containsExactly("200000\t99999.5");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(n) FROM (SELECT length(s) AS n FROM (" + SORT + " LIMIT 190000) ORDER BY n LIMIT 10)",
                "WITH c AS (SELECT k, count(*) AS n FROM " + SHUFFLED + " GROUP BY k) "
                        + "SELECT sum(k) FROM c WHERE n >= (SELECT max(n + k - k) FROM c)"
            })
    void stagesAreFreedOnceNothingReadsThem(String query) {
        session.execute("RESET memory_limit");
        try (QueryResult _ = session.query(query)) {
            assertThat(engine.memoryInUse()).isLessThan(1 << 20);
        }
    }

    @Test
    void concurrentQueriesSpillRatherThanFail() {
        session.execute("SET memory_limit = '16MB'");
        try (ExecutorService clients = Executors.newFixedThreadPool(6)) {
            List<CompletableFuture<Integer>> counts = IntStream.range(0, 6)
                    .mapToObj(_ -> CompletableFuture.supplyAsync(() -> countSortedRows(), clients))
                    .toList();
            assertThat(counts).allSatisfy(count -> assertThat(count.join()).isEqualTo(200_000));
        }
    }

    private int countSortedRows() {
        int rows = 0;
        try (QueryResult result = engine.openSession().query(SORT)) {
            while (result.loadNextBatch()) {
                rows += result.getVectorSchemaRoot().getRowCount();
            }
        }
        return rows;
    }

    @Test
    void aFullDiskAnUnusableFolderAndAnImpossibleLimitFailOnlyTheQuery() throws IOException {
        session.set("max_temp_directory_size", "1MB");
        assertThat(failure("53100", () -> rows(SORT)).hint().orElseThrow()).contains("max_temp_directory_size");
        session.execute("RESET max_temp_directory_size");
        Path file = Files.createFile(folder.resolve("a file"));
        session.set("temp_directory", file.toString());
        assertThat(failure("53100", () -> rows(SORT))).hasMessageContaining(file.toString());
        session.set("memory_limit", "10KB");
        assertThat(failure("53200", () -> rows(SORT)).hint()).contains("raise memory_limit");
        session.execute("RESET");
        assertThat(rows("SELECT sum(id) FROM range(5)")).containsExactly("10");
    }

    @Test
    void aTryFunctionDoesNotHideAFullDisk() {
        session.set("max_temp_directory_size", "1MB");
        failure("53100", () -> rows("SELECT try_add(length(repeat('x' || id, 5000000)), 1) FROM range(1)"));
    }

    @Test
    void filesArePrivateAndGoWithACancelledQuery() throws IOException {
        assumeTrue(Files.isDirectory(Path.of("/proc/self/fd")));
        Query query = session.sql(SORT);
        try (QueryResult result = query.run()) {
            assertThat(openSpillFiles()).isNotEmpty().containsOnly("rw-------");
            assertThat(folder.resolve("spill")).isEmptyDirectory();
            query.cancel();
            failure("HY008", () -> Results.lines(result));
        }
        assertThat(openSpillFiles()).isEmpty();
    }

    @Test
    void aKilledProcessLeavesNoFile() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Spiller.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(child.inputReader(StandardCharsets.UTF_8).readLine()).matches("[1-9]\\d* files");
        } finally {
            child.destroyForcibly().waitFor();
        }
        assertThat(folder).isEmptyDirectory();
    }

    /// Spills, says so, and waits to be killed.
    static final class Spiller {
        static void main(String[] arguments) throws IOException {
            Engine engine = Engine.builder()
                    .memoryLimit("4MB")
                    .set("temp_directory", arguments[0])
                    .open();
            engine.openSession().query(SORT).loadNextBatch();
            System.out.println(engine.state().spillSpace().openFiles() + " files");
            var _ = System.in.read();
        }
    }

    /// The permissions of each file that this process has open in the test's folder.
    private List<String> openSpillFiles() throws IOException {
        List<String> permissions = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    if (Files.readSymbolicLink(descriptor).startsWith(folder)) {
                        permissions.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(descriptor)));
                    }
                } catch (NoSuchFileException _) {
                    // It was closed after it was listed.
                }
            }
        }
        return permissions;
    }
}
