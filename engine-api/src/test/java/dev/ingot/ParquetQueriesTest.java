package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Parquet's reader and writer inside whole queries, on several threads.
class ParquetQueriesTest extends EngineFixture {
    @TempDir
    Path folder;

    @Test
    void rowsLargerThanMemoryAreWrittenInOrder() {
        Path file = folder.resolve("large.parquet");
        session.execute("SET memory_limit = '48MB'");
        session.execute("COPY (SELECT id, repeat('x', 200) || id AS text FROM range(300000)) TO '" + file + "'");
        session.execute("RESET memory_limit");
        assertThat(rows("SELECT count(*), sum(id) FROM '" + file + "' WHERE text = repeat('x', 200) || id"))
                .containsExactly("300000\t44999850000");
        assertThat(rows("SELECT id FROM '" + file + "' WHERE id % 50000 = 7"))
                .containsExactly("7", "50007", "100007", "150007", "200007", "250007");
    }

    @Test
    void nestedValuesAreReadForTheRowsThatPass() {
        Path file = folder.resolve("nested.parquet");
        session.execute("COPY (SELECT id, array(id, id + 1) AS pair, named_struct('tags', array('t' || id)) AS s"
                + " FROM range(70000)) TO '" + file + "'");
        assertThat(rows("SELECT pair[1], s.tags[0] FROM '" + file + "' WHERE id IN (3, 66000)"))
                .containsExactly("4\tt3", "66001\tt66000");
    }

    @Test
    void keysOfAJoinLeaveOutPartitions() throws IOException {
        Path table = folder.resolve("table");
        session.execute("COPY (SELECT id, id % 10 AS k FROM range(10000)) TO '" + table
                + "' (FORMAT parquet, PARTITION_BY (k))");
        try (var files = Files.list(table.resolve("k=9"))) {
            Path file = files.findFirst().orElseThrow();
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, 100, 200, (byte) 1);
            Files.write(file, bytes);
        }
        failure("KD001", () -> rows("SELECT sum(id) FROM '" + table + "'"));
        assertThat(rows("SELECT count(*), min(t.id) FROM '" + table + "' t JOIN range(2, 4) r ON t.k = r.id"))
                .containsExactly("2000\t2");
    }
}
