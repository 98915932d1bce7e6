package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Range;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// The Apache Parquet project's test files, which many writers made.
class PublicFilesTest {
    private static final Path FOLDER = Stream.of("../shared", "../../shared")
            .map(shared -> Path.of(shared, "formats", "parquet"))
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(null);

    /// Those that DuckDB does not read, each with a test of its own.
    private static final Set<String> APART =
            Set.of("int96_from_spark", "map_no_value", "byte_stream_split_extended.gzip");

    @BeforeEach
    void requireFiles() {
        assumeTrue(FOLDER != null, "the public test files are not in ../shared");
    }

    @Test
    void eachFileIsReadAsItsCsvSaysOrElseAsDuckDbReadsIt() throws Exception {
        SoftAssertions softly = new SoftAssertions();
        try (DuckDb duck = new DuckDb();
                Stream<Path> listed = Files.list(FOLDER)) {
            List<Path> files =
                    listed.filter(path -> path.toString().endsWith(".parquet")).toList();
            assertThat(files).hasSizeGreaterThan(50);
            for (Path file : files) {
                String name = file.getFileName().toString().replace(".parquet", "");
                Path csv = FOLDER.resolve(name + "_expect.csv");
                if (!APART.contains(name)) {
                    softly.assertThatCode(() -> {
                                TableSource source = Scans.open(file);
                                List<List<String>> expected = Files.exists(csv)
                                        ? duck.readCsv(csv, source.columns())
                                        : duck.read(file, source.columns());
                                assertThat(Scans.all(source)).isEqualTo(expected);
                                Scans.assertSparseReadsGive(source, expected);
                                assertThat(source.statistics().rows()).isEqualTo(expected.size());
                            })
                            .as(name)
                            .doesNotThrowAnyException();
                }
            }
        }
        softly.assertAll();
    }

    /// The microseconds are those that the file's description lists. The last lies in the year 290000.
    @Test
    void int96ReachesAsFarAsSparkWritesIt() {
        assertThat(Scans.column(open("int96_from_spark"), 0))
                .containsExactly(
                        "1704141296123456",
                        "1704070800000000",
                        "253402225200000000",
                        "1735599600000000",
                        "NULL",
                        "9089380393200000000");
    }

    /// The file's description gives a map of NULLs, the same keys without values, and the same as a list.
    @Test
    void mapWithoutValuesIsTheArrayOfItsKeys() {
        assertThat(Scans.all(open("map_no_value")))
                .isEqualTo(Stream.of("[1, 2, 3]", "[4, 5, 6]", "[7, 8, 9]")
                        .map(keys -> List.of("[" + keys + ", [NULL, NULL, NULL]]", keys, keys))
                        .toList());
    }

    /// Each column comes twice, PLAIN and then split.
    @Test
    void splitStreamsHoldWhatThePlainColumnsDo() throws Exception {
        TableSource source = open("byte_stream_split_extended.gzip");
        List<Integer> plain = IntStream.range(0, source.columns().size() / 2)
                .mapToObj(pair -> 2 * pair)
                .toList();
        try (DuckDb duck = new DuckDb()) {
            assertThat(Scans.read(
                            source, plain.stream().map(column -> column + 1).toList(), 1, 64, _ -> true))
                    .hasSize(200)
                    .isEqualTo(duck.query(
                            "(SELECT COLUMNS('_plain') FROM '" + FOLDER + "/byte_stream_split_extended.gzip.parquet')",
                            plain.stream().map(source.columns()::get).toList()));
        }
    }

    @Test
    void pageIndexOfAnotherWriterLeavesOutOnlyRowsThatFail() {
        TableSource source = open("alltypes_tiny_pages");
        List<String> ids = Scans.unpruned(source, 0, List.of(new ScanFilter.InRange(0, new Range(100, 199), false)));
        assertThat(ids)
                .hasSizeLessThan(500)
                .containsAll(IntStream.range(100, 200).mapToObj(String::valueOf).toList());
        assertThat(Scans.unpruned(open("int32_with_null_pages"), 0, List.of(new ScanFilter.IsNotNull(0))))
                .hasSize(900);
    }

    private static TableSource open(String name) {
        return Scans.open(FOLDER.resolve(name + ".parquet"));
    }
}
