package dev.ingot.jmh.api;

import dev.ingot.Appender;
import dev.ingot.JavaFunction;
import dev.ingot.PreparedQuery;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/// The tasks of [ApiComparison], on a table of an id, an amount and a name.
final class ApiTasks {
    private static final int LOOKUPS = 2_000;
    private static final int CHUNK_ROWS = 10_000;
    private static final int CALLS_PER_ROW = 100;
    private static final String CREATE_TARGET =
            "CREATE OR REPLACE TABLE target (id BIGINT, amount DOUBLE, name STRING)";
    private static final String INSERT = "INSERT INTO target VALUES (?, ?, ?)";
    private static final String CHECKSUM = "SELECT sum(id + length(name) + CAST(amount * 4 AS BIGINT)) FROM target";

    private final Session session;
    private final DuckDBConnection duckDb;
    private final int rows;
    private final long[] ids;
    private final double[] amounts;
    private final String[] names;

    ApiTasks(Session session, DuckDBConnection duckDb, int rows) {
        this.session = session;
        this.duckDb = duckDb;
        this.rows = rows;
        ids = LongStream.range(0, rows).toArray();
        amounts = LongStream.of(ids).mapToDouble(id -> (double) (id % 1000) / 4).toArray();
        names = LongStream.of(ids).mapToObj(id -> "name " + id).toArray(String[]::new);
    }

    Duel pointQuery() throws SQLException {
        createSource();
        String sql = "SELECT amount, name FROM source WHERE id = ?";
        long[] keys = new SplittableRandom(1).longs(LOOKUPS, 0, rows).toArray();
        PreparedQuery prepared = session.prepare(sql);
        return new Duel(
                "Prepared point query",
                LOOKUPS,
                () -> {
                    long checksum = 0;
                    for (long key : keys) {
                        try (QueryResult result = prepared.run(key)) {
                            while (result.loadNextBatch()) {
                                checksum += Objects.hash(result.value(0, 0), result.value(1, 0));
                            }
                        }
                    }
                    return checksum;
                },
                "DuckDB",
                () -> {
                    long checksum = 0;
                    try (PreparedStatement statement = duckDb.prepareStatement(sql)) {
                        for (long key : keys) {
                            statement.setLong(1, key);
                            try (ResultSet result = statement.executeQuery()) {
                                while (result.next()) {
                                    checksum += Objects.hash(result.getObject(1), result.getObject(2));
                                }
                            }
                        }
                    }
                    return checksum;
                });
    }

    Duel fetch() throws SQLException {
        createSource();
        String sql = "SELECT * FROM source";
        return new Duel("Fetch as Arrow", 1, () -> countRows(session.query(sql)), "DuckDB", () -> {
            try (BufferAllocator allocator = new RootAllocator();
                    Statement statement = duckDb.createStatement();
                    DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(sql)) {
                return countRows((ArrowReader) result.arrowExportStream(allocator, CHUNK_ROWS));
            }
        });
    }

    /// DuckDB runs a statement for each row, so it gets a few of the rows and its time is scaled up.
    Duel batch() {
        int count = Math.min(rows, CHUNK_ROWS / 5);
        return new Duel(
                "Batch insert",
                1,
                () -> {
                    session.execute(CREATE_TARGET);
                    session.prepare(INSERT)
                            .executeBatch(IntStream.range(0, rows)
                                    .mapToObj(row -> new @Nullable Object[] {ids[row], amounts[row], names[row]})
                                    .toList());
                    return ours(CHECKSUM + " WHERE id < " + count);
                },
                "DuckDB, from " + MarkdownTable.count(count) + " rows",
                () -> {
                    inDuckDb(CREATE_TARGET);
                    try (PreparedStatement statement = duckDb.prepareStatement(INSERT)) {
                        for (int row = 0; row < count; row++) {
                            statement.setLong(1, ids[row]);
                            statement.setDouble(2, amounts[row]);
                            statement.setString(3, names[row]);
                            statement.addBatch();
                        }
                        statement.executeBatch();
                    }
                    return theirs(CHECKSUM);
                },
                (double) rows / count);
    }

    Duel appender() {
        return new Duel(
                "Appender",
                1,
                () -> {
                    session.execute(CREATE_TARGET);
                    try (Appender appender = session.appender("target")) {
                        for (int from = 0; from < rows; from += CHUNK_ROWS) {
                            int to = Math.min(rows, from + CHUNK_ROWS);
                            appender.append(
                                    Arrays.copyOfRange(ids, from, to),
                                    Arrays.copyOfRange(amounts, from, to),
                                    Arrays.copyOfRange(names, from, to));
                        }
                    }
                    return ours(CHECKSUM);
                },
                "DuckDB",
                () -> {
                    inDuckDb(CREATE_TARGET);
                    try (DuckDBAppender appender = duckDb.createAppender("target")) {
                        for (int row = 0; row < rows; row++) {
                            appender.beginRow()
                                    .append(ids[row])
                                    .append(amounts[row])
                                    .append(names[row])
                                    .endRow();
                        }
                    }
                    return theirs(CHECKSUM);
                });
    }

    Duel function() throws SQLException {
        LongUnaryOperator mix = x -> x ^ (x >>> 7);
        session.registerFunction("mix", JavaFunction.of(LongUnaryOperator.class, mix));
        DuckDBFunctions.scalarFunction()
                .withName("mix")
                .withParameter(Long.class)
                .withReturnType(Long.class)
                .withLongFunction(mix)
                .register(duckDb);
        String sql = "SELECT sum(mix(id)) FROM range(" + (long) rows * CALLS_PER_ROW + ") t(id)";
        return new Duel(
                "Java function, " + MarkdownTable.count((long) rows * CALLS_PER_ROW) + " calls",
                1,
                () -> ours(sql),
                "DuckDB",
                () -> theirs(sql));
    }

    /// A Java function beside the built-in that does the same.
    private Duel against(String builtIn, JavaFunction function, String operand, long calls) {
        session.registerFunction("java_" + builtIn, function);
        String sql = "SELECT count_if(%s(" + operand.replace("%", "%%") + ") > %s) FROM range(" + calls + ")";
        String threshold = operand.contains("STRING") ? "'5'" : "20";
        return new Duel(
                "Java " + builtIn + ", " + MarkdownTable.count(calls) + " calls",
                1,
                () -> ours(sql.formatted("java_" + builtIn, threshold)),
                "Built-in",
                () -> ours(sql.formatted(builtIn, threshold)));
    }

    List<Duel> builtIns() {
        long calls = (long) rows * CALLS_PER_ROW;
        return List.of(
                against("abs", JavaFunction.of(LongUnaryOperator.class, Math::absExact), "id - 50", calls),
                against("sqrt", JavaFunction.ofMethod(Math.class, "sqrt"), "id", calls),
                against(
                        "upper",
                        JavaFunction.of(String.class, String.class, text -> text.toUpperCase(Locale.ROOT)),
                        "CAST(id AS STRING)",
                        calls / 20));
    }

    private void createSource() throws SQLException {
        String sql =
                "CREATE OR REPLACE TABLE source AS SELECT id, CAST(id % 1000 AS DOUBLE) / 4 AS amount, concat('name ', id) AS name FROM range("
                        + rows + ") t(id)";
        session.execute(sql);
        inDuckDb(sql);
    }

    private static long countRows(ArrowReader reader) throws IOException {
        try (reader) {
            long count = 0;
            while (reader.loadNextBatch()) {
                count += reader.getVectorSchemaRoot().getRowCount();
            }
            return count;
        }
    }

    private long ours(String sql) {
        return (Long)
                Objects.requireNonNull(session.sql(sql).collect().getFirst().get(0));
    }

    private long theirs(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }

    private void inDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }
}
