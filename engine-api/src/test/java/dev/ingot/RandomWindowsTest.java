package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/// Random windows and joins on inequalities give DuckDB's rows, with partitions and chains long enough to be indexed.
///
/// `-Dwindows.count=N` runs more of them.
class RandomWindowsTest extends EngineFixture {
    private static final String TABLE = """
            CREATE TABLE %s AS SELECT id, id %% 3 AS few, id * 7 %% 400 AS many,
              CASE WHEN id %% 17 = 3 THEN NULL ELSE CAST(id * 7919 %% 500 - 100 AS INT) END AS n,
              CASE WHEN id %% 5 < 2 THEN NULL ELSE id * 31 %% 97 END AS v,
              CAST(id * 613 %% 700 AS DOUBLE) / 4 AS x,
              CAST(id * 389 %% 900 AS DECIMAL(30, 1)) AS wide,
              CASE WHEN id %% 23 = 1 THEN NULL ELSE 'a long prefix ' || CAST(id * 53 %% 211 AS STRING) END AS s
            FROM range(%d) AS r(id)
            """;

    private final SplittableRandom random = new SplittableRandom(5);

    @Test
    void windowsAgreeWithDuckDb() throws SQLException {
        compare(() -> "SELECT id, " + call() + ", " + call() + " FROM t");
    }

    @Test
    void firstRanksAgreeWithDuckDb() throws SQLException {
        compare(() -> "SELECT id FROM t QUALIFY %s OVER (%s ORDER BY %s) %s %d"
                .formatted(
                        pick("rank()", "dense_rank()"),
                        partition(),
                        key() + pick("", ", " + key()),
                        pick("<=", "<", "="),
                        1 + random.nextInt(5)));
    }

    @Test
    void rangeJoinsAgreeWithDuckDb() throws SQLException {
        compare(() -> {
            String condition = pick("", "", "a.few = b.few AND ")
                    + inequality()
                    + pick("", " AND " + inequality(), " AND " + band())
                    + pick("", "", " AND a.id % 7 <> b.id % 5");
            return switch (random.nextInt(4)) {
                case 0 ->
                    "SELECT id FROM u a WHERE " + pick("", "NOT ") + "EXISTS (SELECT 1 FROM t b WHERE " + condition
                            + ")";
                case 1 -> "SELECT id, EXISTS (SELECT 1 FROM u b WHERE " + condition + ") FROM t a";
                default ->
                    "SELECT count(*), count(a.id), count(b.id), sum(a.id * b.id) FROM u a "
                            + pick("", "LEFT", "RIGHT", "FULL") + " JOIN u b ON " + condition;
            };
        });
    }

    private void compare(Supplier<String> queries) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement reference = duckDb.createStatement()) {
            for (String create : List.of(TABLE.formatted("t", 2500), TABLE.formatted("u", 400))) {
                session.execute(create);
                reference.execute(create);
            }
            for (int i = 0; i < Integer.getInteger("windows.count", 30); i++) {
                String query = queries.get();
                session.set("batch_size", pick("64", "4096"));
                assertThat(rows(query).stream().sorted().toList())
                        .as(query)
                        .isEqualTo(Results.lines(reference, query).stream()
                                .sorted()
                                .toList());
            }
        }
    }

    /// Where ties could decide the answer, the order ends in the unique column.
    private String call() {
        String total = "(" + partition() + " ORDER BY " + key() + ", id";
        String picked =
                pick("first_value(%s)", "last_value(%s)", "nth_value(%s, 3)").formatted(pick("v", "s"));
        String aggregate = pick("sum(v)", "count(v)", "min(s)", "max(wide)", "sum(wide)", "bit_xor(v)", "sum(x)")
                + pick("", "", " FILTER (WHERE n > 200)");
        return switch (random.nextInt(7)) {
            case 0 ->
                pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()") + " OVER (" + partition() + " ORDER BY "
                        + key() + ")";
            case 1 ->
                pick("row_number()", "ntile(7)", "lag(s)", "lead(v, 300, -1)", "lag(x, -2, 0)") + " OVER " + total
                        + ")";
            case 2 -> picked + " OVER " + total + " ROWS " + frame() + ")";
            case 3 -> aggregate + " OVER (" + partition() + pick("", " ORDER BY " + key()) + ")";
            case 4 -> aggregate + " OVER " + total + " ROWS " + frame() + ")";
            default ->
                aggregate + " OVER (" + partition() + " ORDER BY " + directed(pick("id", "x", "wide")) + " RANGE "
                        + frame() + ")";
        };
    }

    private String frame() {
        int near = random.nextInt(4);
        int far = near + random.nextInt(random.nextBoolean() ? 5 : 700);
        return "BETWEEN "
                + switch (random.nextInt(4)) {
                    case 0 -> far + " PRECEDING AND " + near + " PRECEDING";
                    case 1 -> near + " FOLLOWING AND " + pick(far + " FOLLOWING", "UNBOUNDED FOLLOWING");
                    default ->
                        pick("UNBOUNDED PRECEDING", "CURRENT ROW", far + " PRECEDING") + " AND "
                                + pick("UNBOUNDED FOLLOWING", "CURRENT ROW", near + " FOLLOWING");
                };
    }

    private String partition() {
        return pick(
                "",
                "",
                "PARTITION BY few",
                "PARTITION BY many",
                "PARTITION BY s",
                "PARTITION BY few, v",
                "PARTITION BY x");
    }

    private String key() {
        return directed(pick("n", "v", "x", "wide", "s", "few"));
    }

    private String directed(String key) {
        return key + pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
    }

    private String inequality() {
        String column = pick("n", "v", "x", "wide", "s", "few");
        return "a." + column + pick(" < ", " <= ", " > ", " >= ") + "b." + column;
    }

    private String band() {
        return pick(
                "a.n BETWEEN b.v AND b.many", "b.x BETWEEN a.x - 2 AND a.x + 1", "a.n < b.n + b.v AND b.n < a.n + a.v");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
