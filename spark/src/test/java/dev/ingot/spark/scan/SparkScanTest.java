package dev.ingot.spark.scan;

import static dev.ingot.spark.TestSpark.sameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ingot.spark.TestSpark;
import dev.ingot.spark.data.EveryType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkScanTest {
    private static final String OWN = "IngotScan";

    private final SparkSession spark = TestSpark.session();

    @TempDir
    Path folder;

    private void append(String query, String... settings) {
        var _ = TestSpark.with(List.of(settings), () -> {
            spark.sql(query).coalesce(1).write().mode("append").parquet(folder.toString());
            return query;
        });
    }

    private void view(String schema) {
        spark.read().schema(schema).parquet(folder.toString()).createOrReplaceTempView("scanned");
    }

    @Test
    void everyTypeIsReadOnceFromSplitFiles() throws IOException {
        EveryType.rows(3000)
                .write()
                .mode("append")
                .option("parquet.block.row.count.limit", "200")
                .parquet(folder.toString());
        // One file goes through Hadoop's checksums, and the other is read directly.
        try (Stream<Path> files = Files.list(folder)) {
            Files.delete(files.filter(file -> file.toString().endsWith(".parquet.crc"))
                    .findAny()
                    .orElseThrow());
        }
        spark.read().parquet(folder.toString()).createOrReplaceTempView("scanned");

        String sql = "SELECT * FROM scanned WHERE id >= 700";
        assertThat(sameRows(sql, "spark.sql.files.maxPartitionBytes=50k").text())
                .contains(OWN);
    }

    @Test
    void partitionValuesAndMissingColumnsAreFilledIn() {
        spark.range(24)
                .selectExpr(
                        "id AS Id",
                        "IF(id % 3 = 0, NULL, 'a/é ' || id % 2) AS s",
                        "id % 2 = 0 AS b",
                        "tinyint(id % 2) AS t",
                        "date_add(DATE '2020-02-28', CAST(id % 2 AS INT)) AS d",
                        "CAST(id % 2 - 1.5 AS DECIMAL(5,1)) AS n")
                .coalesce(1)
                .write()
                .mode("append")
                .partitionBy("s", "b", "t", "d", "n")
                .parquet(folder.toString());
        view("ID BIGINT, lacking STRING, s STRING, b BOOLEAN, t TINYINT, d DATE, n DECIMAL(5,1)");

        String sql = "SELECT * FROM scanned WHERE ID IS NULL OR ID > 2";
        assertThat(sameRows(sql).text()).contains(OWN);
        assertThat(sameRows(sql, "spark.sql.caseSensitive=true").text()).contains(OWN);
        assertThat(sameRows("SELECT s, b, t, d, n, count(*) FROM scanned GROUP BY ALL")
                        .text())
                .contains(OWN);
    }

    @Test
    void filesThatNeedConvertingGiveSparksAnswer() {
        String old = "DATE '1000-01-01' AS d, TIMESTAMP '1500-03-01 12:00:00' AS t";
        append("SELECT 1L AS n, " + old);
        append(
                "SELECT 2L AS n, " + old,
                "spark.sql.parquet.datetimeRebaseModeInWrite=LEGACY",
                "spark.sql.parquet.int96RebaseModeInWrite=LEGACY");
        append("SELECT 3 AS n, " + old);
        view("n BIGINT, d DATE, t TIMESTAMP");

        assertThat(sameRows("SELECT d, t, sum(n) FROM scanned GROUP BY d, t", "spark.sql.files.minPartitionNum=1")
                        .text())
                .contains(OWN);
        assertThat(sameRows("SELECT max(d) FROM scanned", "spark.sql.parquet.datetimeRebaseModeInRead=LEGACY")
                        .text())
                .doesNotContain(OWN);
    }

    @Test
    void unreadableFilesGiveSparksErrors() throws IOException {
        append("SELECT 'text' AS n");
        view("n INT");
        assertFailsAsSpark();

        Path broken = Files.writeString(folder.resolve("broken.parquet"), "not Parquet at all");
        spark.read().schema("n INT").parquet(broken.toString()).createOrReplaceTempView("scanned");
        assertFailsAsSpark();

        Files.delete(broken);
        assertFailsAsSpark();
    }

    private void assertFailsAsSpark() {
        assertThat(condition(true)).startsWith("FAILED_READ_FILE").isEqualTo(condition(false));
    }

    private static String condition(boolean withIngot) {
        return catchThrowableOfType(
                        SparkException.class,
                        () -> TestSpark.run("SELECT max(n) FROM scanned", "spark.ingot.enabled=" + withIngot))
                .getCondition();
    }
}
