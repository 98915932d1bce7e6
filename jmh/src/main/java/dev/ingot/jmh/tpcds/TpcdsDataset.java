package dev.ingot.jmh.tpcds;

import dev.ingot.cli.tpcds.TpcdsTable;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/// Generates the TPC-DS tables, unless their files are there already.
public final class TpcdsDataset {
    private TpcdsDataset() {}

    public static Dataset of(Path root, double scale) {
        List<TpcdsTable> tables = TpcdsTable.all();
        Dataset dataset = new Dataset(
                root.resolve("tpcds-" + Dataset.scaleName(scale)),
                tables.stream().map(TpcdsTable::name).toList());
        tables.parallelStream()
                .forEach(table -> dataset.writeOnce(
                        table.name(),
                        connection -> generate(table, scale, connection),
                        "SELECT " + table.casts() + " FROM rows"));
        return dataset;
    }

    private static void generate(TpcdsTable table, double scale, Connection connection) throws SQLException {
        DuckDbContender.execute(
                connection, "CREATE TABLE rows (" + String.join(" STRING, ", table.columns()) + " STRING)");
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender("rows")) {
            for (Iterable<List<@Nullable String>> part : table.parts(scale)) {
                for (List<@Nullable String> row : part) {
                    appender.beginRow();
                    for (String text : row) {
                        appender.append(text);
                    }
                    appender.endRow();
                }
            }
        }
    }
}
