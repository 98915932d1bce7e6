package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/// Compares the answers to [RandomQueries] with DuckDB's, with optional rules and adaptive execution on and off.
/// `-Drandom.first=SEED` and `-Drandom.count=N` choose other queries.
class RandomQueriesTest extends EngineFixture {
    @Test
    void answersAsDuckDbDoes() throws SQLException {
        int first = Integer.getInteger("random.first", 0);
        int count = Integer.getInteger("random.count", 40);
        List<String> faults = new ArrayList<>();
        int compared = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            createTables(duckDb, new RandomQueries(first));
            for (int seed = first; seed < first + count; seed++) {
                String sql = new RandomQueries(seed).query();
                Optional<List<String>> expected = answer(connection, sql);
                if (expected.isPresent()) {
                    compared++;
                    String place = "seed " + seed + ": " + sql + "\n";
                    findFault(sql, expected.get()).ifPresent(fault -> faults.add(place + fault));
                }
            }
        }
        assertThat(String.join("\n\n", faults)).isEmpty();
        assertThat(compared).isGreaterThan(count / 2);
    }

    private void createTables(Statement duckDb, RandomQueries random) throws SQLException {
        for (int table = 0; table < RandomQueries.TABLES; table++) {
            String create =
                    "CREATE TABLE t" + table + " AS SELECT * FROM (VALUES " + random.rows(table) + ") AS t (a, b)";
            duckDb.execute(create);
            session.execute(create);
        }
    }

    private Optional<String> findFault(String sql, List<String> expected) {
        for (String optionalRules : List.of("true", "false")) {
            session.set("optional_rules", optionalRules);
            session.set("adaptive", optionalRules);
            try {
                List<String> actual = rows(sql).stream().sorted().toList();
                if (!actual.equals(expected)) {
                    return Optional.of("optional_rules=" + optionalRules + " gives " + actual + ", not " + expected);
                }
            } catch (IngotException failure) {
                return Optional.of("optional_rules=" + optionalRules + " fails: " + failure.getMessage());
            }
        }
        return Optional.empty();
    }

    /// Nothing if DuckDB refuses the query, as it does some forms of correlation.
    private static Optional<List<String>> answer(Connection duckDb, String sql) {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                rows.add(Objects.toString(result.getObject(1), "NULL") + "\t"
                        + Objects.toString(result.getObject(2), "NULL"));
            }
        } catch (SQLException _) {
            return Optional.empty();
        }
        return Optional.of(rows.stream().sorted().toList());
    }
}
