package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Compares the answers to [RandomDataQueries] with DuckDB's, over loaded tables and Parquet files, under random
/// settings. `-Ddata.first=SEED` and `-Ddata.count=N` choose other queries.
class RandomDataTest extends EngineFixture {
    private static final List<String> STRATEGIES = List.of("auto", "broadcast_hash", "partitioned_hash", "sort_merge");

    @TempDir
    Path folder;

    @Test
    void answersAsDuckDbDoes() throws SQLException {
        int first = Integer.getInteger("data.first", 0);
        List<String> faults = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            createTables(duckDb);
            for (int seed = first; seed < first + Integer.getInteger("data.count", 40); seed++) {
                String sql = new RandomDataQueries(seed).query();
                String settings = settings(new SplittableRandom(~seed));
                session.execute(settings);
                String place = "seed " + seed + ": " + settings + "; " + sql;
                findFault(sql, Results.lines(duckDb, sql)).ifPresent(fault -> faults.add(fault + "\n" + place));
            }
        }
        assertThat(String.join("\n\n", faults)).isEmpty();
    }

    /// Each limit makes another allocation the first to fail, until the query fits.
    @Test
    void runningOutOfMemoryAnywhereLeaksNothing() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            createTables(duckDb);
            long tables = engine.memoryInUse();
            for (int seed = 0; seed < Integer.getInteger("data.count", 40) / 5; seed++) {
                String sql = new RandomDataQueries(seed).query();
                List<String> expected = Results.lines(duckDb, sql);
                session.execute(settings(new SplittableRandom(~seed)));
                Optional<String> fault;
                long spare = 1 << 10;
                do {
                    spare += spare / 2;
                    session.set("memory_limit", ((tables + spare) >> 10) + "KB");
                    fault = findFault(sql, expected);
                    assertThat(engine.memoryInUse()).as(sql).isEqualTo(tables);
                } while (fault.filter(text -> text.contains("cannot allocate")).isPresent());
                assertThat(fault).as(sql).isEmpty();
            }
        }
    }

    private void createTables(Statement duckDb) throws SQLException {
        for (int rows : RandomDataQueries.TABLE_ROWS) {
            Path file = folder.resolve(rows + ".parquet");
            duckDb.execute("COPY (" + RandomDataQueries.table(rows) + ") TO '" + file + "' (ROW_GROUP_SIZE 2048)");
            for (String create : List.of("CREATE TABLE loaded", "CREATE VIEW file")) {
                String statement = create + rows + " AS SELECT * FROM '" + file + "'";
                duckDb.execute(statement);
                session.execute(statement);
            }
        }
    }

    private static String settings(SplittableRandom random) {
        return "SET join_strategy = %s; SET batch_size = %d; SET threads = %d; SET adaptive = %b; SET optional_rules = %b"
                .formatted(
                        STRATEGIES.get(random.nextInt(STRATEGIES.size())),
                        8 << random.nextInt(9),
                        1 + random.nextInt(4),
                        random.nextInt(4) > 0,
                        random.nextInt(4) > 0);
    }

    private Optional<String> findFault(String sql, List<String> expected) {
        Map<String, Integer> surplus = new TreeMap<>();
        try {
            rows(sql).forEach(row -> surplus.merge(row, 1, Integer::sum));
        } catch (IngotException failure) {
            return failure.getMessage().lines().findFirst();
        }
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        return surplus.isEmpty()
                ? Optional.empty()
                : Optional.of("rows in surplus: "
                        + surplus.entrySet().stream().limit(4).toList());
    }
}
