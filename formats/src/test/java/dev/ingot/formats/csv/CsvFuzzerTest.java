package dev.ingot.formats.csv;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvFuzzerTest {
    @Test
    void changedSeedsGiveRowsOrBlameTheFile(@TempDir Path folder) throws IOException {
        CsvFuzzer.main(new String[] {folder.toString()});
        SplittableRandom random = new SplittableRandom(6);
        try (Stream<Path> seeds = Files.list(folder)) {
            for (Path seed : seeds.sorted().toList()) {
                byte[] bytes = Files.readAllBytes(seed);
                for (int round = 0; round < 20; round++) {
                    bytes[random.nextInt(bytes.length)] = bytes[random.nextInt(bytes.length)];
                    assertThatCode(() -> CsvFuzzer.fuzzerTestOneInput(bytes))
                            .as(HexFormat.of().formatHex(bytes))
                            .doesNotThrowAnyException();
                }
            }
        }
    }
}
