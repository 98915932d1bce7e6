package dev.ingot.formats.parquet;

import static dev.ingot.formats.parquet.ParquetSourceTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.formats.file.FileTable;
import dev.ingot.formats.file.ListedFile;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// [FileTable], over files that DuckDB writes.
class ManyFilesTest {
    private static DuckDb duck;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        duck = new DuckDb();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duck.close();
    }

    private Path write(String name, String query) throws Exception {
        Files.createDirectories(folder.resolve(name).getParent());
        return duck.write(folder.resolve(name), query, "");
    }

    private static String schema(TableSource source) {
        return new NestedType.StructType(source.columns()).sql();
    }

    private static String hex(String text) {
        return HexFormat.of().withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void partitionsAreUnescapedAndTyped() throws Exception {
        write("n=1/code=007/day=1970-01-03/at=1970-01-01 01%3A00%3A00/x=1.5/a%3Db=e+%C3%A9%2F%/f", "SELECT 1 AS v");
        write("n=3000000000/code=8/day=__HIVE_DEFAULT_PARTITION__/x=2/f", "SELECT 2 AS v, 'stored' AS x");
        write("_temporary/n=5/f", "SELECT 3 AS v");
        Files.writeString(folder.resolve("n=1/.f.crc"), "");
        TableSource source = Scans.open(folder, ZoneId.of("+01:00"));
        assertThat(schema(source))
                .isEqualTo("STRUCT<v: INT, x: DOUBLE, n: BIGINT, code: STRING, day: DATE, at: TIMESTAMP, a=b: STRING>");
        assertThat(Scans.all(source))
                .containsExactly(
                        List.of("1", "1.5", "1", hex("007"), "2", "0", hex("e+é/%")),
                        List.of("2", "2.0", "3000000000", hex("8"), "NULL", "NULL", "NULL"));
    }

    @Test
    void globsKeepThePartitionsThatTheyRangeOver() throws Exception {
        write("y=1/m=2/a.parquet", "SELECT 1 AS v");
        write("y=1/m=3/deep/b.parquet", "SELECT 2 AS v");
        assertThat(Scans.all(Scans.open(folder.resolve("y=1/*/*.parquet")))).containsExactly(List.of("1", "2"));
        assertThat(Scans.all(Scans.open(folder.resolve("**"))))
                .containsExactly(List.of("1", "1", "2"), List.of("2", "1", "3"));
        assertThat(Scans.all(Scans.open(folder.resolve("**/b.*")))).containsExactly(List.of("2", "1", "3"));
        Files.createSymbolicLink(folder.resolve("y=1/loop=1"), folder.resolve("y=1"));
        assertFails(() -> Scans.open(folder), "KD001", "twice");
    }

    @Test
    void filtersLeaveOutPartitionsAndRowGroups() throws Exception {
        for (int key = 0; key < 4; key++) {
            write(
                    "k=" + key + "/f",
                    key % 2 == 0 ? "SELECT 0 AS pad, " + key + " AS v" : "SELECT " + key + "::BIGINT AS v");
        }
        TableSource source = Scans.open(folder);
        assertThat(Scans.unpruned(source, 2, List.of(new ScanFilter.InKeys(0, new KeySet.Bounds(new Range(1, 2))))))
                .containsExactly("1", "2");
        assertThat(Scans.unpruned(source, 1, List.of(new ScanFilter.InRange(0, new Range(2, 9), false))))
                .containsExactly("2", "3");
        assertThat(Scans.unpruned(source, 0, List.of(new ScanFilter.IsNotNull(0))))
                .containsExactly("0", "0");
        assertThat(source.statistics().columns().get(2))
                .isEqualTo(new ColumnStatistics(OptionalLong.of(4), OptionalLong.of(0), 0, 3, List.of()));
    }

    @Test
    void columnsAreMergedByNameAndWidened() throws Exception {
        write("a", """
                SELECT 1::TINYINT AS n, 1.5::FLOAT AS f, -7 AS d, DATE '1970-01-02' AS t, [{'a': 1, 'b': 'x'}, NULL] AS s,
                    MAP {1: 2} AS m""");
        write("b", """
                SELECT MAP {3::BIGINT: 0.5} AS m, [{'c': true, 'A': 2.5::DOUBLE}] AS s, TIMESTAMP '1970-01-01 00:00:01' AS t,
                    0.25::DECIMAL(30,2) AS d, 3 AS F, 5000000000 AS n, 'new' AS extra""");
        TableSource source = Scans.open(folder);
        assertThat(schema(source))
                .isEqualTo(
                        "STRUCT<n: BIGINT, f: DOUBLE, d: DECIMAL(30,2), t: TIMESTAMP_NTZ,"
                                + " s: ARRAY<STRUCT<a: DOUBLE, b: STRING, c: BOOLEAN>>, m: MAP<BIGINT, DECIMAL(11,1)>, extra: STRING>");
        assertThat(Scans.all(source))
                .containsExactly(
                        List.of("1", "1.5", "-7.00", "86400000000", "[[1.0, 78, NULL], NULL]", "[[1], [2.0]]", "NULL"),
                        List.of(
                                "5000000000",
                                "3.0",
                                "0.25",
                                "1000000",
                                "[[2.5, NULL, 1]]",
                                "[[3], [0.5]]",
                                hex("new")));
        write("c", "SELECT 0.5::DOUBLE AS n");
        assertFails(() -> Scans.open(folder), "KD001", "/c", "n is DOUBLE", "BIGINT");
    }

    @Test
    void readsFromAnotherFileSystem() throws Exception {
        Path file = write("plain", "SELECT 7 AS v");
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("all.zip"), Map.of("create", "true"))) {
            Files.copy(file, Files.createDirectories(zip.getPath("/t/k=1")).resolve("a.parquet"));
            assertThat(Scans.all(Scans.open(zip.getPath("/t")))).containsExactly(List.of("7", "1"));
            assertThat(Scans.all(Scans.open(zip.getPath("t/*/*.parquet")))).containsExactly(List.of("7", "1"));
        }
    }

    @Test
    void thousandsOfFilesAreOpenOneAtATime() throws Exception {
        byte[] bytes = Files.readAllBytes(write("one", "FROM range(100)"));
        HeapFile file = new HeapFile(bytes);
        TableSource source = FileTable.of(
                Collections.nCopies(3000, new ListedFile(file, List.of())),
                Collections.nCopies(3000, file.source()),
                ZoneOffset.UTC);
        try (Allocator allocator = new Allocator(new LimitedBudget(1 << 20));
                TableScan scan =
                        source.scan(new ScanRequest(List.of(0), List.of(), QueryResources.serial(allocator)))) {
            BatchReader reader = scan.reader();
            assertThat(scan.morselCount()).isEqualTo(3000);
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                assertThat(Integers.get(reader.column(0, Selections.IDENTITY, reader.next()), 99))
                        .isEqualTo(99);
                assertThat(file.openCount).isOne();
            }
        }
        assertThat(file.openCount).isZero();
    }
}
