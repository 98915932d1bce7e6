package dev.ingot.jmh.api;

import static dev.ingot.jmh.race.DuckDbContender.execute;

import dev.ingot.Appender;
import dev.ingot.JavaFunction;
import dev.ingot.Session;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBResultSet;

/// The tasks of [ApiComparison], on a table of an id, an amount and a name.
final class ApiTasks {
    private static final int LOOKUPS = 2_000;
    private static final int CHUNK_ROWS = 10_000;
    private static final int CALLS_PER_ROW = 100;
    private static final String CREATE_TARGET =
            "CREATE OR REPLACE TABLE target (id BIGINT, amount DOUBLE, name STRING)";
    private static final int SAMPLE_STEP = 997;
    private static final String SELECT = "SELECT id, amount, name FROM source";
    private static final String INSERT = "INSERT INTO target VALUES (?, ?, ?)";
    private static final String CHECKSUM = "SELECT sum(id + length(name) + CAST(amount * 4 AS BIGINT)) FROM target";

    private final Connection ingot;
    private final Session session;
    private final DuckDBConnection duckDb;
    private final int rows;
    private final long[] ids;
    private final double[] amounts;
    private final String[] names;

    ApiTasks(Connection ingot, DuckDBConnection duckDb, int rows) throws SQLException {
        this.ingot = ingot;
        session = ingot.unwrap(Session.class);
        this.duckDb = duckDb;
        this.rows = rows;
        ids = LongStream.range(0, rows).toArray();
        amounts = LongStream.of(ids).mapToDouble(id -> (double) (id % 1000) / 4).toArray();
        names = LongStream.of(ids).mapToObj(id -> "name " + id).toArray(String[]::new);
    }

    Duel pointQuery() throws SQLException {
        createSource();
        long[] keys = new SplittableRandom(1).longs(LOOKUPS, 0, rows).toArray();
        return new Duel(
                "Prepared point query", LOOKUPS, () -> lookUp(ingot, keys), "DuckDB", () -> lookUp(duckDb, keys));
    }

    private static long lookUp(Connection connection, long[] keys) throws SQLException {
        long checksum = 0;
        try (PreparedStatement statement = connection.prepareStatement(SELECT + " WHERE id = ?")) {
            for (long key : keys) {
                statement.setLong(1, key);
                checksum += digest(statement.executeQuery());
            }
        }
        return checksum;
    }

    Duel fetch() throws SQLException {
        createSource();
        return new Duel("Fetch by JDBC", 1, () -> fetch(ingot), "DuckDB", () -> fetch(duckDb));
    }

    private static long fetch(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return digest(statement.executeQuery(SELECT));
        }
    }

    private static long digest(ResultSet result) throws SQLException {
        try (result) {
            long checksum = 0;
            while (result.next()) {
                checksum += result.getLong(1)
                        + Double.hashCode(result.getDouble(2))
                        + result.getString(3).hashCode();
            }
            return checksum;
        }
    }

    Duel fetchArrow() throws SQLException {
        createSource();
        return new Duel(
                "Fetch as Arrow",
                1,
                () -> {
                    try (Statement statement = ingot.createStatement()) {
                        return digest(statement.executeQuery(SELECT).unwrap(ArrowReader.class));
                    }
                },
                "DuckDB",
                () -> {
                    try (BufferAllocator allocator = new RootAllocator();
                            Statement statement = duckDb.createStatement();
                            DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(SELECT)) {
                        return digest((ArrowReader) result.arrowExportStream(allocator, CHUNK_ROWS));
                    }
                });
    }

    /// Reads the same few rows of both engines, whose batches differ in size. Reading all would time Arrow's getters.
    private static long digest(ArrowReader reader) throws IOException {
        try (reader) {
            long checksum = 0;
            long count = 0;
            while (reader.loadNextBatch()) {
                VectorSchemaRoot batch = reader.getVectorSchemaRoot();
                for (int row = Math.floorMod(-count, SAMPLE_STEP); row < batch.getRowCount(); row += SAMPLE_STEP) {
                    for (FieldVector vector : batch.getFieldVectors()) {
                        checksum += vector.getObject(row).hashCode();
                    }
                }
                count += batch.getRowCount();
            }
            return checksum + count;
        }
    }

    /// DuckDB runs a statement for each row, so it gets only `peerRows` of them and its time is scaled up.
    Duel batch(int peerRows) {
        int count = Math.min(rows, peerRows);
        return new Duel(
                "Batch insert",
                1,
                () -> insert(ingot, rows),
                count == rows ? "DuckDB" : "DuckDB, from " + MarkdownTable.count(count) + " rows",
                () -> insert(duckDb, count),
                (double) rows / count);
    }

    /// Gives 0 if the table then holds the rows that were sent, so that runs of different sizes can be compared.
    private long insert(Connection connection, int count) throws SQLException {
        execute(connection, CREATE_TARGET);
        long expected = 0;
        try (PreparedStatement statement = connection.prepareStatement(INSERT)) {
            for (int row = 0; row < count; row++) {
                statement.setLong(1, ids[row]);
                statement.setDouble(2, amounts[row]);
                statement.setString(3, names[row]);
                statement.addBatch();
                expected += ids[row] + names[row].length() + (long) (amounts[row] * 4);
            }
            statement.executeBatch();
        }
        return answer(connection, CHECKSUM) - expected;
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
                    return answer(ingot, CHECKSUM);
                },
                "DuckDB",
                () -> {
                    execute(duckDb, CREATE_TARGET);
                    try (DuckDBAppender appender = duckDb.createAppender("target")) {
                        for (int row = 0; row < rows; row++) {
                            appender.beginRow()
                                    .append(ids[row])
                                    .append(amounts[row])
                                    .append(names[row])
                                    .endRow();
                        }
                    }
                    return answer(duckDb, CHECKSUM);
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
                () -> answer(ingot, sql),
                "DuckDB",
                () -> answer(duckDb, sql));
    }

    /// A Java function beside the built-in that does the same.
    private Duel against(String builtIn, String variant, JavaFunction function, String operand, long calls) {
        String name = "java_" + builtIn + variant;
        session.registerFunction(name, function);
        String sql = "SELECT count_if(%s(" + operand.replace("%", "%%") + ") > %s) FROM range(" + calls + ")";
        String threshold = operand.contains("STRING") ? "'5'" : "20";
        return new Duel(
                "Java " + builtIn + variant + ", " + MarkdownTable.count(calls) + " calls",
                1,
                () -> answer(ingot, sql.formatted(name, threshold)),
                "Built-in",
                () -> answer(ingot, sql.formatted(builtIn, threshold)));
    }

    List<Duel> builtIns() {
        long calls = (long) rows * CALLS_PER_ROW;
        return List.of(
                against("abs", "", JavaFunction.of(LongUnaryOperator.class, Math::absExact), "id - 50", calls),
                against("sqrt", "", JavaFunction.ofMethod(Math.class, "sqrt"), "id", calls),
                against(
                        "upper",
                        "",
                        JavaFunction.of(String.class, String.class, text -> text.toUpperCase(Locale.ROOT)),
                        "CAST(id AS STRING)",
                        calls / 20),
                against(
                        "upper",
                        "_utf8",
                        JavaFunction.of(byte[].class, byte[].class, ApiTasks::upper)
                                .overUtf8(),
                        "CAST(id AS STRING)",
                        calls / 20));
    }

    private static byte[] upper(byte[] text) {
        for (byte unit : text) {
            if (unit < 0) {
                return new String(text, StandardCharsets.UTF_8)
                        .toUpperCase(Locale.ROOT)
                        .getBytes(StandardCharsets.UTF_8);
            }
        }
        for (int i = 0; i < text.length; i++) {
            if (text[i] >= 'a' && text[i] <= 'z') {
                text[i] = (byte) (text[i] - 'a' + 'A');
            }
        }
        return text;
    }

    private void createSource() throws SQLException {
        String sql =
                "CREATE OR REPLACE TABLE source AS SELECT id, CAST(id % 1000 AS DOUBLE) / 4 AS amount, concat('name ', id) AS name FROM range("
                        + rows + ") t(id)";
        session.execute(sql);
        execute(duckDb, sql);
    }

    private static long answer(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }
}
