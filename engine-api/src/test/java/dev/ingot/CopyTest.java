package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CopyTest extends FileFixture {
    private static final String FAILS_LATE = "SELECT id % 3 AS k, 1 / (id - 90000) AS v FROM range(100000)";

    private List<String> files() throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void replacingTakesOverwriteAndAFailureKeepsTheEarlierFile() throws IOException {
        Path file = folder.resolve("a.csv");
        assertThat(rows("COPY (SELECT 1 AS a, 'x,y' AS b) TO " + at("a.csv"))).containsExactly("1\t0");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        failure("42K04", () -> rows("COPY (SELECT 2 AS a) TO " + at("a.csv")));
        failure("22012", () -> rows("COPY (" + FAILS_LATE + ") TO " + at("a.csv") + " (OVERWRITE)"));
        failure("0A000", () -> rows("COPY (SELECT 2 AS a) TO " + at("a.csv") + " (OVERWRITE, colour 'red')"));
        assertThat(files()).containsExactly("a.csv");
        assertThat(file).hasContent("a,b\n1,\"x,y\"\n");
        rows("COPY (SELECT a + 1 AS a, b FROM " + at("a.csv") + ") TO " + at("a.csv")
                + " (OVERWRITE, HEADER false, DELIMITER ';')");
        assertThat(file).hasContent("2;x,y\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void onlyFormulasGetAnApostrophe() throws IOException {
        List<String> formulas =
                List.of("=1+1", "+SUM(A1:A2)", "-2+3", "-2+3+cmd|x!A0", "@SUM(A1)", "+A1", "\t=A1", "-HYPERLINK(A1)");
        List<String> harmless = List.of(
                "+49 30 123456",
                "+1 (555) 010-2000",
                "-5",
                "-1.5e+10",
                "@ann",
                "- item (one)",
                "=",
                "-",
                "a=b",
                "@ann (new)");
        String query = Stream.concat(formulas.stream(), harmless.stream())
                .map(text -> "(1, '" + text + "')")
                .collect(Collectors.joining(", ", "SELECT * FROM VALUES ", " AS t (n, s)"));
        assertThat(rows("COPY (" + query + ") TO " + at("a.csv"))).containsExactly("18\t8");
        assertThat(rows("SELECT s FROM " + at("a.csv")))
                .isEqualTo(Stream.concat(formulas.stream().map(text -> "'" + text), harmless.stream())
                        .toList());
        assertThat(rows("COPY (" + query + ") TO " + at("b.csv") + " (escape_formulas false)"))
                .containsExactly("18\t0");
        assertThat(rows("SELECT * FROM " + at("b.csv"))).isEqualTo(rows(query));
    }

    @Test
    void rowsKeepTheirOrderWithinLittleMemory() {
        for (String name : List.of("a.csv", "a.tsv.gz", "a.jsonl", "a.arrow")) {
            limitWithoutSpilling("48MB");
            rows("COPY (SELECT id, 'some text to fill the row' AS s FROM range(300000)) TO " + at(name));
            if (name.endsWith(".gz")) {
                failure("53100", () -> rows("SELECT * FROM " + at(name)));
                session.execute("RESET max_temp_directory_size");
            }
            assertThat(rows("SELECT id FROM " + at(name) + " WHERE id % 100 = 0"))
                    .isEqualTo(LongStream.range(0, 3000)
                            .mapToObj(n -> Long.toString(100 * n))
                            .toList());
        }
    }

    @Test
    void partitionValuesStayInsideTheFolderAndReadBack() throws IOException {
        String query =
                "SELECT * FROM VALUES (1, '../../x'), (2, 'a=b%41'), (3, NULL), (4, '__HIVE_DEFAULT_PARTITION__'), (5, ''), (6, 'null') AS t (n, k)";
        rows("COPY (" + query + ") TO " + at("out") + " (PARTITION_BY (k))");
        assertThat(files())
                .hasSize(6)
                .contains(
                        "out/k=..%2F..%2Fx/part-00000.parquet", "out/k=__HIVE_DEFAULT_PARTITION__/part-00000.parquet");
        assertThat(rows("SELECT * FROM " + at("out") + " ORDER BY n")).isEqualTo(rows(query));
    }

    @Test
    void manyPartitionsFitInLittleMemory() {
        limitWithoutSpilling("64MB");
        rows("COPY (SELECT id, id % 20 AS a, id % 7 AS b FROM range(400000)) TO " + at("out")
                + " (PARTITION_BY (a, b))");
        assertThat(rows("SELECT count(*), count(DISTINCT a, b), sum(id) FROM " + at("out")
                        + " WHERE id % 20 = a AND id % 7 = b"))
                .containsExactly("400000\t140\t79999800000");
    }

    @Test
    void overwritingAFolderReplacesOnlyEarlierOutput() throws IOException {
        String target = ") TO " + at("out") + " (FORMAT csv, PARTITION_BY k, OVERWRITE)";
        rows("COPY (SELECT 1 AS k, 'old' AS v" + target);
        failure("22012", () -> rows("COPY (" + FAILS_LATE + target));
        assertThat(files()).containsExactly("out/k=1/part-00000.csv");
        rows("COPY (SELECT 2 AS k, 'new' AS v" + target);
        save("out/k=2/notes.txt", "mine");
        assertThat(failure("42K04", () -> rows("COPY (SELECT 3 AS k, 'newer' AS v" + target)))
                .hasMessageContaining("notes.txt");
        failure("42K04", () -> rows("COPY (SELECT 1 AS n) TO " + at("out") + " (FORMAT csv, OVERWRITE)"));
        assertThat(files()).containsExactly("out/k=2/notes.txt", "out/k=2/part-00000.csv");
    }

    @Test
    void overwriteLeavesFilesThatOnlyStartLikeParts() {
        List<String> names = List.of("data_2023.xlsx", "data_1.csv", "part-1 notes.txt", "k=1/data_2023.csv");
        for (String name : names) {
            String target = "out" + names.indexOf(name);
            save(target + "/" + name, "mine");
            failure(
                    "42K04",
                    () -> rows("COPY (SELECT 1 AS k, 2 AS v) TO " + at(target) + " (PARTITION_BY k, OVERWRITE)"));
            assertThat(folder.resolve(target).resolve(name)).hasContent("mine");
        }
    }
}
