package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.Test;

class ArrowFilesTest extends FileFixture {
    @Test
    void arrowReadsOurFilesByTheirFooter() throws IOException {
        rows("COPY (SELECT id, CAST(id AS STRING) AS s FROM range(10000)) TO " + at("a.arrow"));
        long next = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowFileReader reader =
                        new ArrowFileReader(Files.newByteChannel(folder.resolve("a.arrow")), allocator)) {
            while (reader.loadNextBatch()) {
                VectorSchemaRoot root = reader.getVectorSchemaRoot();
                for (int row = 0; row < root.getRowCount(); row++, next++) {
                    assertThat(root.getVector(0).getObject(row) + " "
                                    + root.getVector(1).getObject(row))
                            .isEqualTo(next + " " + next);
                }
            }
        }
        assertThat(next).isEqualTo(10_000);
    }

    /// PyArrow wrote these, with 20,000 rows a batch so that an LZ4 frame has several blocks.
    @Test
    void readsCompressedBuffersViewsAndDictionaries() {
        String query =
                "SELECT word, count(*), sum(n), count(view), max(view), sum(list[0]), max(last) FROM 'src/test/resources/arrow/%s' GROUP BY word ORDER BY word";
        String batch = "\t20000\t90000\t10000\tshort\t8\tx";
        assertThat(rows(query.formatted("lz4.feather"))).containsExactly("a" + batch);
        assertThat(rows(query.formatted("zstd-deltas.arrows"))).containsExactly("a" + batch, "c" + batch, "z" + batch);
    }

    @Test
    void damageGivesAnErrorOrRowsAndLeaksNothing() throws IOException {
        rows("COPY (SELECT id, CAST(id AS STRING) AS s, array(id, 1) AS a FROM range(20)) TO " + at("a.arrow"));
        limitWithoutSpilling("64MB");
        byte[] sound = Files.readAllBytes(folder.resolve("a.arrow"));
        SplittableRandom random = new SplittableRandom(6);
        for (int round = 0; round < 150; round++) {
            byte[] bytes = sound.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                assertThat(table(save("b.arrow", bytes))).hasSize(21);
            } catch (IngotException failure) {
                assertThat(failure.sqlState()).as(failure.getMessage()).isIn("KD001", "0A000", "53200");
                assertThat(failure).hasMessageContaining("b.arrow");
            }
        }
        assertThat(refusal("KD001", save("c.arrow", Arrays.copyOf(sound, sound.length / 2))))
                .contains("cut short");
        assertThat(refusal("KD001", save("d.arrow", "name,amount\n1,2\n"))).contains("not an Arrow");
    }
}
