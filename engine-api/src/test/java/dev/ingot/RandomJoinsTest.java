package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/// Random trees of joins, subqueries and aggregates give DuckDB's rows, however cost and true sizes rearrange them.
///
/// `-Djoins.count=N` runs more of them.
class RandomJoinsTest {
    private static final List<Integer> TABLE_ROWS = List.of(7, 40, 300, 2_000, 12_000, 40_000);

    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void agreeWithDuckDb() throws SQLException {
        try (Engine engine = Engine.open();
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement reference = duckDb.createStatement()) {
            Session session = engine.openSession();
            for (int rows : TABLE_ROWS) {
                String create = """
                        CREATE TABLE t%d AS SELECT id, id - id %% 2 AS twice, id * 13 %% 15000 AS wide, id %% 5 AS kind,
                          CASE WHEN id %% 11 = 3 THEN NULL ELSE id * 7 %% 50 END AS few FROM range(%d) AS r(id)
                        """.formatted(rows, rows);
                session.execute(create);
                reference.execute(create);
            }
            for (int i = 0; i < Integer.getInteger("joins.count", 40); i++) {
                String query = query();
                assertThatCode(() -> assertThat(sorted(Results.lines(session, query)))
                                .isEqualTo(sorted(Results.lines(reference, query))))
                        .as(query)
                        .doesNotThrowAnyException();
            }
        }
    }

    private String query() {
        int inputs = 2 + random.nextInt(4);
        StringBuilder from = new StringBuilder(input() + " AS i0");
        for (int i = 1; i < inputs; i++) {
            from.append(pick(" JOIN ", " JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN "))
                    .append(input() + " AS i" + i + " ON " + condition("i" + i, i));
        }
        String summed = alias(inputs);
        return "SELECT %s, count(*), sum(%s.wide), count(%s.few), max(%s.kind) FROM %s WHERE %s AND %s GROUP BY 1"
                .formatted(
                        alias(inputs) + pick(".kind", ".few", ".id"),
                        summed,
                        summed,
                        alias(inputs),
                        from,
                        filter(inputs),
                        filter(inputs));
    }

    private String input() {
        return switch (random.nextInt(9)) {
            case 0 ->
                "(SELECT * FROM " + table() + " WHERE " + pick("kind = 1", "id < 20", "wide % 700 < 1", "id % 2 > 5")
                        + ")";
            case 1 ->
                "(SELECT wide AS id, min(twice) AS twice, max(id) AS wide, max(kind) AS kind, min(few) AS few FROM "
                        + table() + " GROUP BY wide)";
            case 2 -> "(SELECT * FROM " + table() + " UNION ALL SELECT * FROM " + table() + ")";
            case 3 -> "(SELECT * FROM " + table() + " ORDER BY id DESC LIMIT 500)";
            default -> table();
        };
    }

    /// The new input's key repeats at most a few times, so that results stay small.
    private String condition(String added, int earlier) {
        String keys = alias(earlier) + pick(".id", ".few", ".few", ".wide", ".kind") + " = " + added
                + pick(".id", ".id", ".twice", ".wide");
        return switch (random.nextInt(6)) {
            case 0 -> keys + " AND " + alias(earlier) + ".kind " + pick("=", "<>", "<") + " " + added + ".kind";
            case 1 -> keys + " AND " + added + ".kind < 2";
            default -> keys;
        };
    }

    private String filter(int inputs) {
        String column = alias(inputs) + pick(".id", ".few", ".wide");
        return switch (random.nextInt(10)) {
            case 0 -> column + " < 30";
            case 1 -> "(" + column + " IS NULL OR " + alias(inputs) + ".kind = 2)";
            case 2 -> column + pick(" IN ", " NOT IN ") + "(SELECT " + pick("twice", "few") + " FROM " + table() + ")";
            case 3, 4 ->
                pick("", "NOT ") + "EXISTS (SELECT 1 FROM " + table() + " AS s WHERE " + condition("s", inputs) + ")";
            default -> "TRUE";
        };
    }

    private String table() {
        return "t" + TABLE_ROWS.get(random.nextInt(TABLE_ROWS.size()));
    }

    private String alias(int inputs) {
        return "i" + random.nextInt(inputs);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }
}
