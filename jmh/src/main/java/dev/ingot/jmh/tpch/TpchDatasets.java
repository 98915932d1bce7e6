package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// Generates the TPC-H tables, unless their files are there already.
public final class TpchDatasets {
    static final List<String> TABLES =
            TpchTable.getTables().stream().map(TpchTable::getTableName).toList();

    /// Three xor-shifts and two odd multipliers, each of which is a bijection on 60 bits.
    private static final String SCRAMBLE = """
            CREATE MACRO shift(x) AS xor(x, x >> 29);
            CREATE MACRO times(x, odd) AS (x::HUGEINT * odd % (1::BIGINT << 60))::BIGINT;
            CREATE MACRO scramble(x) AS shift(times(shift(times(shift(x + 1), 1091521864915483065)), 310415623817859563));
            """;

    private TpchDatasets() {}

    /// The tables as TPC-H's generator makes them.
    public static Dataset standard(Path root, double scale) {
        Dataset dataset = new Dataset(root.resolve(Dataset.scaleName(scale)), TABLES);
        TpchTable.getTables().parallelStream()
                .forEach(table -> dataset.writeOnce(
                        table.getTableName(), connection -> generate(table, scale, connection), "SELECT * FROM rows"));
        return dataset;
    }

    /// The same tables with their rows shuffled and their keys spread over 60 bits.
    static Dataset scrambled(Dataset standard) {
        Dataset scrambled = new Dataset(Path.of(standard.folder() + "-scrambled"), TABLES);
        for (TpchTable<?> table : TpchTable.getTables()) {
            String columns = table.getColumns().stream()
                    .map(TpchColumn::getColumnName)
                    .map(name -> name.endsWith("key") ? "scramble(" + name + ") AS " + name : name)
                    .collect(Collectors.joining(", "));
            String query = "SELECT %s FROM read_parquet(%s, file_row_number = true) ORDER BY hash(file_row_number)"
                    .formatted(columns, standard.quotedFile(table.getTableName()));
            scrambled.writeOnce(
                    table.getTableName(), connection -> DuckDbContender.execute(connection, SCRAMBLE), query);
        }
        return scrambled;
    }

    private static <E extends TpchEntity> void generate(TpchTable<E> table, double scale, Connection connection)
            throws SQLException {
        List<TpchColumn<E>> columns = table.getColumns();
        DuckDbContender.execute(
                connection,
                columns.stream()
                        .map(column -> column.getColumnName() + " " + typeOf(column))
                        .collect(Collectors.joining(", ", "CREATE TABLE rows (", ")")));
        try (DuckDBAppender appender = connection.unwrap(DuckDBConnection.class).createAppender("rows")) {
            for (E entity : table.createGenerator(scale, 1, 1)) {
                appender.beginRow();
                for (TpchColumn<E> column : columns) {
                    append(appender, column, entity);
                }
                appender.endRow();
            }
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
}
