package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.source.TableSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// The Apache Parquet project's test files, which many writers made.
class PublicFilesTest {
    private static final Path FOLDER = Stream.of("../shared", "../../shared")
            .map(shared -> Path.of(shared, "formats", "parquet"))
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(null);

    @BeforeEach
    void requireFiles() {
        assumeTrue(FOLDER != null, "the public test files are not in ../shared");
    }

    @Test
    void eachColumnIsReadAsDuckDbReadsItOrRefused() throws Exception {
        Set<String> refusals = new TreeSet<>();
        int compared = 0;
        try (DuckDb duck = new DuckDb();
                Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.filter(
                            path -> path.toString().endsWith(".parquet") && !path.endsWith("int96_from_spark.parquet"))
                    .toList()) {
                TableSource source = ParquetSource.open(file);
                List<Integer> readable = new ArrayList<>();
                for (int column = 0; column < source.statistics().columns().size(); column++) {
                    try {
                        Scans.read(source, List.of(column), 1, 2048, row -> row % 500 == 0);
                        readable.add(column);
                    } catch (QueryException refused) {
                        assertThat(refused.state()).as(refused.reason()).isEqualTo(SqlState.UNSUPPORTED);
                        refusals.add(refused.reason().replaceAll(".*: | is not supported", ""));
                    }
                }
                if (!readable.isEmpty()) {
                    assertThat(Scans.read(source, readable, 2, 64, _ -> true))
                            .as("%s", file)
                            .isEqualTo(duck.read(
                                    file,
                                    readable.stream().map(source.columns()::get).toList()));
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(30);
        assertThat(refusals)
                .allMatch(
                        reason -> reason.matches(
                                "a nested column|the codec (GZIP|LZ4.*)|the encoding (DELTA.*|BYTE_STREAM_SPLIT)|the type FLOAT16.*"));
    }

    /// The microseconds are those that the file's description lists. The last lies in the year 290000.
    @Test
    void int96ReachesAsFarAsSparkWritesIt() {
        assertThat(Scans.column(ParquetSource.open(FOLDER.resolve("int96_from_spark.parquet")), 0))
                .containsExactly(
                        "1704141296123456",
                        "1704070800000000",
                        "253402225200000000",
                        "1735599600000000",
                        "NULL",
                        "9089380393200000000");
    }
}
