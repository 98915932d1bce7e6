package dev.ingot.jmh.race;

import dev.ingot.engine.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/// DuckDB in this process, through its JDBC driver, with Spark's order of NULLs.
public final class DuckDbContender implements Contender {
    /// Tables that DuckDB can read only once, and which are made anew for each run.
    public interface Streams {
        /// The query, reading streams in place of its tables.
        String register(DuckDBConnection connection, String sql);

        /// Frees the streams of the last query.
        void release();
    }

    private final Connection connection;
    private final Load load;
    private final @Nullable Streams streams;

    private DuckDbContender(@Nullable Path file, int threads, List<String> statements, @Nullable Streams streams) {
        this.streams = streams;
        Properties properties = new Properties();
        properties.setProperty("threads", Integer.toString(threads));
        properties.setProperty("default_null_order", "nulls_first_on_asc_last_on_desc");
        properties.setProperty("duckdb.read_only", Boolean.toString(file != null));
        // Timed runs may reuse no part of a file, and fetch nothing.
        properties.setProperty("enable_external_file_cache", "false");
        properties.setProperty("autoinstall_known_extensions", "false");
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:" + (file == null ? "" : file), properties);
            // Spark's concat gives NULL for a NULL, where DuckDB's skips it.
            execute(connection, "CREATE TEMP MACRO concat(a, b) AS a || b, (a, b, c) AS a || b || c");
            long start = System.nanoTime();
            for (String statement : statements) {
                execute(connection, statement);
            }
            long nanos = System.nanoTime() - start;
            load = file != null ? new Load(0, Files.size(file)) : new Load(nanos, memoryInUse());
        } catch (SQLException | IOException failure) {
            throw new IllegalStateException("DuckDB cannot make the tables ready: " + failure.getMessage(), failure);
        }
    }

    public static DuckDbContender running(List<String> statements, int threads) {
        return new DuckDbContender(null, threads, statements, null);
    }

    public static DuckDbContender opening(Path file, int threads) {
        return new DuckDbContender(file, threads, List.of(), null);
    }

    public static DuckDbContender scanning(Streams streams, int threads) {
        return new DuckDbContender(null, threads, List.of(), streams);
    }

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private long memoryInUse() throws SQLException {
        return ((Number) Objects.requireNonNull(
                        JdbcRows.of(connection, "SELECT sum(memory_usage_bytes) FROM duckdb_memory()")
                                .getFirst()
                                .getFirst()))
                .longValue();
    }

    @Override
    public Outcome run(Trial trial) {
        try {
            String text = inOwnQuoting(trial.duckDbSql());
            String sql = streams == null ? text : streams.register(connection.unwrap(DuckDBConnection.class), text);
            long start = System.nanoTime();
            List<List<@Nullable Object>> rows = JdbcRows.of(connection, sql);
            return new Finished(System.nanoTime() - start, rows, 0);
        } catch (SQLException failure) {
            return new Failed(String.valueOf(failure.getMessage()));
        } finally {
            if (streams != null) {
                streams.release();
            }
        }
    }

    /// Spark's backquotes become double quotes, as do the bare aliases that are keywords to DuckDB.
    private static String inOwnQuoting(String sql) {
        return sql.replace('`', '"').replaceAll("\\b(at|returns)\\b(?=[,\\n)])", "\"$1\"");
    }

    @Override
    public Load load() {
        return load;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
