package dev.ingot.jmh.race;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/// A folder with a Parquet file for each table, written by DuckDB once and then kept.
public record Dataset(Path folder, List<String> tables) {
    /// Work on a new DuckDB database.
    public interface Work {
        void run(Connection connection) throws SQLException;
    }

    private interface FileWriter {
        void write(Path file) throws SQLException;
    }

    /// Where datasets are kept unless an option says otherwise.
    public static Path defaultRoot() {
        return Path.of(System.getProperty("ingot.tpch.data", "target/tpch"));
    }

    /// A scale factor as it stands in a folder's name: `sf1`, or `sf0.01`.
    public static String scaleName(double scale) {
        return "sf" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
    }

    /// Writes the rows of `query` as a table's file, if there is none. DuckDB can spill, so they need not fit in
    /// memory.
    public void writeOnce(String table, Work preparation, String query) {
        writeOnce(parquet(table), file -> {
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
                DuckDbContender.execute(
                        connection,
                        "SET memory_limit = '4GB'; SET temp_directory = " + literal(Path.of(file + ".spill")));
                preparation.run(connection);
                DuckDbContender.execute(connection, "COPY (" + query + ") TO " + literal(file) + " (FORMAT parquet)");
            }
        });
    }

    /// The path of a table's file, as a SQL literal.
    public String quotedFile(String table) {
        return literal(parquet(table));
    }

    /// The path, as a SQL literal, of a table's rows in the format that `extension` names.
    public String converted(String table, String extension) {
        Path converted = folder.resolve(table + "." + extension);
        writeOnce(converted, file -> {
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
                DuckDbContender.execute(connection, "COPY (FROM " + quotedFile(table) + ") TO " + literal(file));
            }
        });
        return literal(converted);
    }

    /// Statements, for either engine, that make a `TABLE` or a `VIEW` of each table's file.
    public List<String> create(String kind, List<String> wanted) {
        return wanted.stream()
                .map(table -> "CREATE " + kind + " " + table + " AS SELECT * FROM " + quotedFile(table))
                .toList();
    }

    /// A DuckDB database that holds every table, checkpointed and so compressed.
    public Path checkpointed() {
        Path database = folder.resolve("tables.duckdb");
        writeOnce(database, file -> {
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file)) {
                DuckDbContender.execute(connection, String.join(";", create("TABLE", tables)) + "; CHECKPOINT");
            }
        });
        return database;
    }

    private Path parquet(String table) {
        return folder.resolve(table + ".parquet");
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

    /// A path as both dialects read it: they differ in how they escape.
    public static String literal(Path file) {
        String path = file.toAbsolutePath().toString().replace(File.separatorChar, '/');
        if (path.contains("'") || path.contains("\\")) {
            throw new IllegalArgumentException("the data folder's path cannot hold a quote or a backslash: " + path);
        }
        return "'" + path + "'";
    }
}
