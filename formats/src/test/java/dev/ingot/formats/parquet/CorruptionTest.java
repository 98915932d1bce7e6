package dev.ingot.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.source.TableSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Damage may go unnoticed, as a changed value does, or give an error that names the file. Checked memory turns any
/// stray access into another exception.
class CorruptionTest {
    private static final int TRIALS = 1500;

    @TempDir
    Path folder;

    @Test
    void damageGivesAnErrorOrRowsAndLeaksNothing() throws Exception {
        SplittableRandom random = new SplittableRandom(11);
        try (DuckDb duck = new DuckDb()) {
            for (String codec : List.of("uncompressed", "snappy", "zstd")) {
                String query = ParquetSourceTest.EVERY_TYPE.replace("ROWS", "40");
                byte[] intact = Files.readAllBytes(
                        duck.write(folder.resolve(codec), query, "DICTIONARY_SIZE_LIMIT 20, COMPRESSION " + codec));
                int noticed = 0;
                for (int trial = 0; trial < TRIALS; trial++) {
                    HeapFile file = new HeapFile(damage(intact, random));
                    noticed += isReadable(file) ? 0 : 1;
                    assertThat(file.openCount).isZero();
                }
                assertThat(noticed).isBetween(TRIALS / 10, TRIALS - 1);
            }
        }
    }

    private static byte[] damage(byte[] intact, SplittableRandom random) {
        if (random.nextInt(50) == 0) {
            return Arrays.copyOf(intact, random.nextInt(intact.length));
        }
        byte[] bytes = intact.clone();
        int start = random.nextInt(bytes.length);
        for (int at = start; at < Math.min(bytes.length, start + 1 + random.nextInt(4)); at++) {
            bytes[at] = (byte) (random.nextBoolean() ? bytes[at] ^ 1 << random.nextInt(8) : -random.nextInt(2));
        }
        return bytes;
    }

    private static boolean isReadable(HeapFile file) {
        try {
            TableSource source = file.source();
            assertThat(source.statistics().rows()).isEqualTo(source.maxRows());
            assertThat(Scans.all(source)).hasSize((int) source.maxRows());
            return true;
        } catch (QueryException failure) {
            assertThat(failure.reason()).contains(file.name());
            assertThat(failure.state()).isIn(SqlState.UNREADABLE_FILE, SqlState.UNSUPPORTED, SqlState.OUT_OF_MEMORY);
            return false;
        }
    }
}
