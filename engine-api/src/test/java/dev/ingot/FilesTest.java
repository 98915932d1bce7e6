package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest extends EngineFixture {
    @TempDir
    Path folder;

    private void write(String name, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            duckDb.execute("COPY (" + query + ") TO '" + folder.resolve(name) + "'");
        }
    }

    @Test
    void everyWayToNameFilesReadsThemAsTheyAreNow() throws SQLException {
        write("a.parquet", "SELECT 1 AS n");
        session.execute("CREATE TEMPORARY VIEW v USING parquet OPTIONS (path '" + folder + "')");
        write("b.parquet", "SELECT 2 AS n");
        for (String from : List.of("v", "'" + folder + "/*.parquet'", "parquet.`" + folder + "`")) {
            assertThat(rows("SELECT n FROM " + from)).containsExactly("1", "2");
        }
    }

    @Test
    void aBadFileIsNamed() throws IOException {
        Path damaged = Files.writeString(folder.resolve("damaged.parquet"), "PAR1 is not enough");
        assertThat(failure("KD001", () -> rows("SELECT * FROM '" + damaged + "'")))
                .hasMessageContaining("damaged.parquet");
        failure("0A000", () -> rows("SELECT * FROM '" + Files.writeString(folder.resolve("a.orc"), "ORC") + "'"));
    }

    @Test
    void analyzeFindsTheSkewThatAFooterHides() throws SQLException {
        write(
                "skewed.parquet",
                "SELECT CASE WHEN i < 100 THEN i * 1000 + 5 ELSE 1 END AS n, 'x' AS s FROM range(10000) t(i)");
        session.execute("CREATE VIEW v AS SELECT * FROM '" + folder + "/skewed.parquet'");
        assertThat(estimate("SELECT n FROM v WHERE n > 2")).isGreaterThan(9000);
        session.execute("ANALYZE TABLE v COMPUTE STATISTICS");
        assertThat(estimate("SELECT n FROM v WHERE n > 2")).isLessThan(500);
        assertThat(engine.memoryInUse()).isZero();

        write("skewed.parquet", "SELECT i + 900000 AS n, 'y' AS s FROM range(10000) t(i)");
        assertThat(rows("SELECT count(*), max(n), min(s) FROM v WHERE n > 900000"))
                .containsExactly("9999\t909999\ty");
    }

    private long estimate(String query) {
        return Long.parseLong(rows("EXPLAIN COST " + query)
                .getFirst()
                .replaceFirst("(?s).*~([\\d,]+) row.*", "$1")
                .replace(",", ""));
    }
}
