package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.scan.FilteredScan;
import dev.ingot.runtime.scan.ScanCursor;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Files that DuckDB writes, against what DuckDB reads from them.
class ParquetSourceTest {
    /// Each column has NULLs in its own pattern: none, scattered, or in long runs.
    static final String EVERY_TYPE = """
            SELECT i AS id, CASE WHEN i % 3 > 0 THEN i % 5 = 0 END AS flag, (i % 256 - 128)::TINYINT AS tiny,
              (i * 21 % 65536 - 32768)::SMALLINT AS small, CASE WHEN i // 700 % 2 = 0 THEN (i % 300)::INT END AS runs,
              (i % 256)::UTINYINT AS utiny, (4294967295 - i)::UINTEGER AS uint, 18446744073709551615::UBIGINT - i::UBIGINT AS ubig,
              CASE WHEN i % 11 > 0 THEN (i / 7)::FLOAT END AS real, CASE WHEN i % 9 = 0 THEN 'nan'::DOUBLE ELSE -i / 3 END AS double,
              ((i - 500) / 100)::DECIMAL(7,2) AS d7, (i % 50)::DECIMAL(15,2) AS d15,
              CASE WHEN i % 4 > 0 THEN ((i - 500)::HUGEINT * 1000000000000000000001)::DECIMAL(38,5) END AS d38,
              DATE '1969-01-01' + i::INT AS day, TIMESTAMP '1969-12-31 23:00:00' + to_seconds(i * 7) AS ntz,
              (TIMESTAMP '1969-12-31 23:00:00' + to_seconds(i))::TIMESTAMP_MS AS millis, to_timestamp(i) AS instant,
              CASE WHEN i % 13 > 0 THEN repeat('é', i % 4) || repeat('x', i % 2) END AS word,
              CASE WHEN i % 17 > 0 THEN 'row ' || hash(i) || repeat('ab', i % 60) END AS text, encode(i::VARCHAR) AS blob,
              NULL::INT AS nothing
            FROM range(ROWS) AS t (i)""";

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

    private Path write(String name, String query, String options) throws SQLException {
        return duck.write(folder.resolve(name), query, options);
    }

    static void assertFails(ThrowingCallable action, String state, String... words) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        QueryException.class,
                        failure -> assertThat(failure.state().code()).isEqualTo(state))
                .hasMessageContainingAll(words);
    }

    @Test
    void readsEveryTypeWithEveryCodec() throws SQLException {
        for (String options : List.of(
                "",
                "COMPRESSION zstd, ROW_GROUP_SIZE 2048",
                "COMPRESSION gzip, PARQUET_VERSION v2",
                "COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 9000")) {
            Path file = write("types.parquet", EVERY_TYPE.replace("ROWS", "4500"), options);
            TableSource source = Scans.open(file);
            assertThat(source.columns().stream()
                            .map(column -> column.type().sql())
                            .collect(Collectors.joining(" ")))
                    .isEqualTo(
                            "BIGINT BOOLEAN TINYINT SMALLINT INT SMALLINT BIGINT DECIMAL(20,0) FLOAT DOUBLE DECIMAL(7,2)"
                                    + " DECIMAL(15,2) DECIMAL(38,5) DATE TIMESTAMP_NTZ TIMESTAMP_NTZ TIMESTAMP STRING STRING BINARY INT");
            List<List<String>> expected = duck.read(file, source.columns());
            assertThat(Scans.all(source)).isEqualTo(expected);

            Scans.assertSparseReadsGive(source, expected);
        }
    }

    @Test
    void readsUuidsAsTextAndNanosecondsAsMicroseconds() throws SQLException {
        String uuid = "00112233-4455-6677-8899-aabbccddeeff";
        Path file = write("odd.parquet", "SELECT UUID '" + uuid + "', make_timestamp_ns(-1001)", "");
        assertThat(Scans.all(Scans.open(file)))
                .containsExactly(
                        List.of(HexFormat.of().withUpperCase().formatHex(uuid.getBytes(StandardCharsets.UTF_8)), "-2"));
    }

    @Test
    void readsCodesOfEveryWidth() throws SQLException {
        String columns = IntStream.rangeClosed(0, 15)
                .mapToObj(bits -> "(hash(i) % " + ((1 << bits) + 1) + ")::INT AS c" + bits)
                .collect(Collectors.joining(", "));
        Path file = write(
                "codes.parquet", "SELECT " + columns + " FROM range(30011) AS t (i)", "DICTIONARY_SIZE_LIMIT 40000");
        TableSource source = Scans.open(file);
        assertThat(Scans.all(source)).isEqualTo(duck.read(file, source.columns()));
    }

    @Test
    void skipsRowGroupsByTheirStatistics() throws SQLException {
        TableSource source = Scans.open(write("zones.parquet", """
                SELECT i, 'k' || (10000 + i) AS s, CASE WHEN i >= 2048 THEN i::DOUBLE END AS d FROM range(8192) AS t (i)""", "ROW_GROUP_SIZE 2048"));
        assertThat(morsels(source, new ScanFilter.InRange(0, new Range(2047, 2048), false)))
                .isEqualTo(2);
        assertThat(morsels(source, new ScanFilter.InKeys(0, new KeySet.Bounds(new Range(9000, 9999)))))
                .isZero();
        assertThat(morsels(source, new ScanFilter.CompareString(1, CompareOp.GREATER, Bytes.utf8("k17"))))
                .isEqualTo(1);
        assertThat(morsels(source, new ScanFilter.IsNull(2))).isEqualTo(1);
        assertThat(morsels(source, new ScanFilter.CompareFloating(2, CompareOp.LESS, 3000)))
                .isEqualTo(1);
    }

    private static int morsels(TableSource source, ScanFilter filter) {
        AtomicInteger count = new AtomicInteger();
        Scans.withScan(source, List.of(0, 1, 2), List.of(filter), 1, 2048, scan -> count.set(scan.morselCount()));
        return count.get();
    }

    @Test
    void filtersSeeTheCodesOfEachChunk() throws SQLException {
        String query = "SELECT i, 'w' || (i // 2048 + i) % 5 AS word, i % 7 AS small FROM range(9000) AS t (i)";
        TableSource source = Scans.open(write("filtered.parquet", query, "ROW_GROUP_SIZE 2048"));
        List<ScanFilter> filters = List.of(
                new ScanFilter.CompareString(1, CompareOp.EQUAL, Bytes.utf8("w3")),
                new ScanFilter.InRange(2, new Range(2, 4), false));
        List<Long> found = new ArrayList<>();
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            try (FilteredScan scan = new FilteredScan(
                    source, new ScanRequest(List.of(0, 1, 2), filters, QueryResources.serial(allocator)))) {
                ScanCursor cursor = scan.cursor();
                for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                    cursor.open(morsel);
                    for (int count = cursor.next(); count > 0; count = cursor.next()) {
                        ColumnVector ids = cursor.column(0, cursor.selection(), count);
                        for (int i = 0; i < count; i++) {
                            found.add(Integers.get(ids, Selections.get(cursor.selection(), i)));
                        }
                    }
                }
            }
            assertThat(allocator.heldBytes()).isZero();
        }
        assertThat(found)
                .isEqualTo(LongStream.range(0, 9000)
                        .filter(i -> (i / 2048 + i) % 5 == 3 && i % 7 >= 2 && i % 7 <= 4)
                        .boxed()
                        .toList());
    }

    @Test
    void footersGiveEstimatesButNoGuarantees() throws SQLException {
        TableSource source = Scans.open(write("stats.parquet", """
                SELECT i * 3 AS key, CASE WHEN i % 4 > 0 THEN 's' || i % 7 END AS few, (i // 64)::DECIMAL(9,1) AS clustered
                FROM range(8192) AS t (i)""", "ROW_GROUP_SIZE 2048"));
        assertThat(source.statistics())
                .isEqualTo(new TableStatistics(
                        8192,
                        true,
                        List.of(
                                new ColumnStatistics(OptionalLong.of(8192), OptionalLong.of(0), 0L, 24573L, List.of()),
                                new ColumnStatistics(OptionalLong.of(7), OptionalLong.of(2048), "s0", "s6", List.of()),
                                new ColumnStatistics(
                                        OptionalLong.of(128),
                                        OptionalLong.of(0),
                                        new BigDecimal("0.0"),
                                        new BigDecimal("127.0"),
                                        List.of()))));
        assertThat(source.format(0).guarantees()).isEqualTo(Guarantees.NONE);
    }

    @Test
    void refusesWhatItCannotReadOnlyWhenAsked() throws SQLException {
        String query =
                "SELECT [i] AS list, {'a': i, 'b': MAP {'k': 1}} AS struct, TIME '01:02:03' AS time, i FROM range(3) AS t (i)";
        TableSource source = Scans.open(write("mixed.parquet", query, ""));
        assertThat(source.columns().get(0).type().sql()).isEqualTo("ARRAY<BIGINT>");
        assertThat(source.columns().get(1).type().sql()).isEqualTo("STRUCT<a: BIGINT, b: MAP<STRING, INT>>");
        assertThat(Scans.column(source, 3)).containsExactly("0", "1", "2");
        assertThat(Scans.column(source, 0)).containsExactly("[0]", "[1]", "[2]");
        assertFails(() -> Scans.column(source, 2), "0A000", "mixed.parquet", "column time", "TIME");

        TableSource brotli = Scans.open(write("brotli.parquet", "FROM range(3)", "COMPRESSION brotli"));
        assertThat(Scans.read(brotli, List.of(), 1, 8, _ -> true)).hasSize(3);
        assertFails(() -> Scans.all(brotli), "0A000", "BROTLI");
    }

    @Test
    void readsFoldersAndGlobsInTheOrderOfNames() throws Exception {
        Files.createDirectories(folder.resolve("data/day=1"));
        write("b.parquet", "FROM range(2, 4)", "");
        write("a.parquet", "FROM range(2)", "");
        write("c.parquet", "FROM range(0)", "");
        write("data/day=1/x[1].parquet", "FROM range(7, 8)", "");
        Files.writeString(folder.resolve("_SUCCESS"), "");
        assertThat(Scans.column(Scans.open(folder), 0)).containsExactly("0", "1", "2", "3");
        assertThat(Scans.column(Scans.open(folder.resolve("[bc].par*")), 0)).containsExactly("2", "3");
        assertThat(Scans.column(Scans.open(folder.resolve("d*/*/*.parquet")), 0))
                .containsExactly("7");
        assertThat(Scans.column(Scans.open(folder.resolve("data/day=1/x[1].parquet")), 0))
                .containsExactly("7");
        assertThat(Scans.column(Scans.open(folder.resolve("data")), 1)).containsExactly("1");
        assertFails(() -> Scans.open(folder.resolve("*.csv")), "42K03", "*.csv");
        assertFails(() -> Scans.open(folder.resolve("gone.parquet")), "42K03", "gone.parquet");
        write("d.parquet", "SELECT 'text' AS range", "");
        assertFails(() -> Scans.open(folder), "KD001", "d.parquet", "without loss");
    }

    @Test
    void changedFileFailsAnOldSourceAndIsReadAfreshByANewOne() throws Exception {
        Path file = write("changing.parquet", "FROM range(2)", "");
        TableSource old = Scans.open(file);
        write("changing.parquet", "FROM range(5, 8)", "");
        assertFails(() -> Scans.all(old), "KD001", "changing.parquet", "changed");
        TableSource fresh = Scans.open(file);
        assertThat(Scans.column(fresh, 0)).containsExactly("5", "6", "7");
        Scans.withScan(fresh, List.of(0), List.of(), 1, 8, scan -> {
            BatchReader reader = scan.reader();
            reader.open(0);
            int rows = reader.next();
            assertFails(
                    () -> {
                        Files.write(file, new byte[4]);
                        reader.column(0, Selections.IDENTITY, rows);
                    },
                    "KD001",
                    "row group 0",
                    "truncated");
        });
    }
}
