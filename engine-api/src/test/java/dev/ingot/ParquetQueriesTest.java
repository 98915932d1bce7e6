package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Parquet's reader and writer inside whole queries, on several threads.
class ParquetQueriesTest extends EngineFixture {
    @TempDir
    Path folder;

    @Test
    void rowsLargerThanMemoryAreWrittenInOrder() {
        Path file = folder.resolve("large.parquet");
        limitWithoutSpilling("48MB");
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
            Arrays.fill(bytes, 25, 35, (byte) 1);
            Files.write(file, bytes);
        }
        failure("KD001", () -> rows("SELECT sum(id) FROM '" + table + "'"));
        assertThat(rows("SELECT count(*), min(t.id) FROM '" + table + "' t JOIN range(2, 4) r ON t.k = r.id"))
                .containsExactly("2000\t2");
    }

    @Test
    void fieldsOfStructsAreReadAloneAndAgreeWithTheWhole() {
        session.execute("""
                CREATE TABLE t AS SELECT id, CASE WHEN id % 7 > 0 THEN named_struct(
                    'n', nullif(id % 1000, 3), 'text', 'x' || id % 5, 'tags', array(id),
                    'inner', CASE WHEN id % 3 > 0 THEN named_struct('d', nullif(id % 4, 0) / 2, 'e', id) END) END AS s
                FROM range(40000)""");
        String file = "'" + folder.resolve("a.parquet") + "'";
        session.execute("COPY t TO " + file);

        for (String query : List.of(
                "SELECT count(s.n), sum(s.inner.d), max(s.text), sum(s.tags[0]), count(s.inner) FROM %1$s",
                "SELECT id, s.inner.d, s FROM %1$s WHERE s.inner.e BETWEEN 35000 AND 35020 ORDER BY id",
                "SELECT count(*), sum(s.inner.e) FROM %1$s WHERE s.n IS NULL",
                "SELECT count(*), sum(s.inner.e) FROM (SELECT DISTINCT s FROM %1$s WHERE s.n < 20)",
                "SELECT count(s.n), count(*) FROM (SELECT s FROM %1$s WHERE id < 99 GROUP BY CUBE (s, id))",
                "SELECT sum(tag + s.n) FROM %1$s LATERAL VIEW explode(s.tags) AS tag",
                "SELECT sum(transform(s.tags, x -> x + s.n)[0]) FROM %1$s WHERE s.n IN (SELECT s.inner.e FROM %1$s)",
                "SELECT count(b.s.n), count(*) FROM %1$s a LEFT JOIN %1$s b ON a.id = b.s.inner.e + 9",
                "SELECT max(s.n) FROM (SELECT * FROM %1$s WHERE s.n < 9 UNION ALL SELECT * FROM %1$s WHERE s.n = 11)",
                "WITH c AS (SELECT s, s.n + 1 AS m FROM %1$s) SELECT sum(m), (SELECT max(s.text) FROM c) FROM c",
                "SELECT s.text, sum(s.n) FROM (SELECT * FROM %1$s ORDER BY id LIMIT 50) GROUP BY ROLLUP (s.text) ORDER BY 1, 2",
                "SELECT s.n, rank() OVER (ORDER BY s.inner.e) FROM %1$s WHERE id < 9 ORDER BY id")) {
            assertThat(rows(query.formatted(file))).as(query).isEqualTo(rows(query.formatted("t")));
        }
        assertThat(String.join("\n", rows("EXPLAIN SELECT sum(s.inner.d) FROM " + file)))
                .contains("s.inner.d")
                .doesNotContain("field(");
    }

    /// The first file's words are few, the second's others, and the third has too many for their codes to help.
    @Test
    void groupsByTheCodesOfEachChunkAsByTheirStrings() {
        Path table = folder.resolve("table");
        session.execute("""
                CREATE TABLE t AS SELECT id, id DIV 20000 AS k, nullif('c' || id % 3, 'c1') AS colour,
                    CASE WHEN id % 11 > 0 THEN 'w' || (id % if(id < 40000, 7, 9000) + id DIV 20000) END AS word
                FROM range(60000)""");
        session.execute("COPY t TO '" + table + "' (FORMAT parquet, PARTITION_BY (k))");

        for (String query : List.of(
                "SELECT word, count(*), sum(id) FROM %s GROUP BY word",
                "SELECT word, colour, count(*), min(id) FROM %s WHERE id %% 5 > 1 GROUP BY word, colour",
                "SELECT upper(word) || nvl(colour, '') AS w, count(*) FROM %s WHERE word <> 'w3' GROUP BY w",
                "SELECT colour, max(colour || id), max(word) FROM %s GROUP BY colour",
                "SELECT DISTINCT colour FROM %s JOIN range(100, 30000) USING (id)")) {
            assertThat(rows(query.formatted("'" + table + "'") + " ORDER BY ALL"))
                    .as(query)
                    .isEqualTo(rows(query.formatted("t") + " ORDER BY ALL"));
        }
    }

    @Test
    void fieldsAreMatchedByNameAcrossFiles() {
        List<String> columns =
                List.of("named_struct('a', 1, 'b', 'x') AS s", "named_struct('c', true, 'A', 2.5) AS s", "0 AS other");
        columns.forEach(column -> session.execute(
                "COPY (SELECT " + column + ") TO '" + folder.resolve(columns.indexOf(column) + ".parquet") + "'"));
        assertThat(rows("SELECT s.a, s.b, s.c FROM '" + folder + "'"))
                .containsExactly("1.0\tx\tNULL", "2.5\tNULL\ttrue", "NULL\tNULL\tNULL");
    }

    @Test
    void aLimitLeavesOutLaterFilesAndRowGroups() {
        Path table = folder.resolve("table");
        session.execute("COPY (SELECT id, id DIV 300000 AS k FROM range(600010)) TO '" + table
                + "' (FORMAT parquet, PARTITION_BY (k))");
        for (int limit : new int[] {0, 1, 299_999, 300_000, 300_001, 600_005, 700_000}) {
            assertThat(rows("SELECT count(DISTINCT id) FROM (SELECT * FROM '" + table + "' LIMIT " + limit
                            + " OFFSET 1)"))
                    .containsExactly(String.valueOf(Math.min(limit, 600_009)));
        }
    }
}
