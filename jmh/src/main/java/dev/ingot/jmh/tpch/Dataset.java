package dev.ingot.jmh.tpch;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// A folder with a Parquet file for each TPC-H table, written by DuckDB once and then kept.
record Dataset(Path folder) {
    static final List<String> TABLES =
            TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

    /// Three xor-shifts and two odd multipliers, each of which is a bijection on 60 bits.
    private static final String SCRAMBLE = """
            CREATE MACRO shift(x) AS xor(x, x >> 29);
            CREATE MACRO times(x, odd) AS (x::HUGEINT * odd % (1::BIGINT << 60))::BIGINT;
            CREATE MACRO scramble(x) AS shift(times(shift(times(shift(x + 1), 1091521864915483065)), 310415623817859563));
            """;

    private interface FileWriter {
        void write(Path file) throws SQLException, IOException;
    }

    /// Where datasets are kept unless an option says otherwise.
    static Path defaultRoot() {
        return Path.of(System.getProperty("ingot.tpch.data", "target/tpch"));
    }

    /// The tables as TPC-H's generator makes them.
    static Dataset standard(Path root, double scale) {
        Dataset dataset = new Dataset(root.resolve(
                "sf" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString()));
        TpchTable.getTables().parallelStream()
                .forEach(table ->
                        writeOnce(dataset.parquet(table.getTableName()), file -> generate(table, scale, file)));
        return dataset;
    }

    /// The same tables with their rows shuffled and their keys spread over 60 bits.
    Dataset scrambled() {
        Dataset scrambled = new Dataset(folder.resolveSibling(folder.getFileName() + "-scrambled"));
        for (TpchTable<?> table : TpchTable.getTables()) {
            String columns = table.getColumns().stream()
                    .map(TpchColumn::getColumnName)
                    .map(name -> name.endsWith("key") ? "scramble(" + name + ") AS " + name : name)
                    .collect(Collectors.joining(", "));
            String query = "SELECT %s FROM read_parquet(%s, file_row_number = true) ORDER BY hash(file_row_number)"
                    .formatted(columns, literal(parquet(table.getTableName())));
            writeOnce(scrambled.parquet(table.getTableName()), file -> {
                try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
                    execute(connection, SCRAMBLE);
                    execute(connection, "COPY (" + query + ") TO " + literal(file) + " (FORMAT parquet)");
                }
            });
        }
        return scrambled;
    }

    Path parquet(String table) {
        return folder.resolve(table + ".parquet");
    }

    /// A statement, for either engine, that makes a `TABLE` or a `VIEW` of a table's file.
    String create(String kind, String table) {
        return "CREATE " + kind + " " + table + " AS SELECT * FROM " + literal(parquet(table));
    }

    /// A DuckDB database that holds every table, checkpointed and so compressed.
    Path checkpointed() {
        Path database = folder.resolve("tpch.duckdb");
        writeOnce(database, file -> {
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file)) {
                for (String table : TABLES) {
                    execute(connection, create("TABLE", table));
                }
                execute(connection, "CHECKPOINT");
            }
        });
        return database;
    }

    /// A file gets its name only when it is whole, so that an interrupted run leaves nothing to trust.
    private static void writeOnce(Path file, FileWriter writer) {
        if (Files.exists(file)) {
            return;
        }
        System.err.println("Writing " + file);
        Path partial = file.resolveSibling("partial_" + ProcessHandle.current().pid() + "_" + file.getFileName());
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            writer.write(partial);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (SQLException | IOException failure) {
            throw new IllegalStateException("cannot write " + file + ": " + failure.getMessage(), failure);
        }
    }

    /// Rows stream through DuckDB, which can spill, so a table need not fit in memory.
    private static <E extends TpchEntity> void generate(TpchTable<E> table, double scale, Path file)
            throws SQLException {
        List<TpchColumn<E>> columns = table.getColumns();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
            execute(connection, "SET memory_limit = '4GB'; SET temp_directory = " + literal(Path.of(file + ".spill")));
            execute(
                    connection,
                    columns.stream()
                            .map(column -> column.getColumnName() + " " + typeOf(column))
                            .collect(Collectors.joining(", ", "CREATE TABLE rows (", ")")));
            try (DuckDBAppender appender =
                    connection.unwrap(DuckDBConnection.class).createAppender("rows")) {
                for (E entity : table.createGenerator(scale, 1, 1)) {
                    appender.beginRow();
                    for (TpchColumn<E> column : columns) {
                        append(appender, column, entity);
                    }
                    appender.endRow();
                }
            }
            execute(connection, "COPY rows TO " + literal(file) + " (FORMAT parquet)");
        }
    }

    private static String typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(15,2)";
            case VARCHAR -> "VARCHAR";
        };
    }

    private static <E extends TpchEntity> void append(DuckDBAppender appender, TpchColumn<E> column, E entity)
            throws SQLException {
        switch (column.getType().getBase()) {
            case IDENTIFIER -> appender.append(column.getIdentifier(entity));
            case INTEGER -> appender.append(column.getInteger(entity));
            case DATE -> appender.appendEpochDays(column.getDate(entity));
            case DOUBLE -> appender.appendDecimal(Math.round(column.getDouble(entity) * 100));
            case VARCHAR -> appender.append(column.getString(entity));
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /// A path as both dialects read it: they differ in how they escape.
    private static String literal(Path file) {
        String path = file.toAbsolutePath().toString().replace(File.separatorChar, '/');
        if (path.contains("'") || path.contains("\\")) {
            throw new IllegalArgumentException("the data folder's path cannot hold a quote or a backslash: " + path);
        }
        return "'" + path + "'";
    }
}
