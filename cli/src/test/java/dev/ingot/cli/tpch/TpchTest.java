package dev.ingot.cli.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Session;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.rule.Rewrite;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The 22 queries against DuckDB's answers. `-Dtpch.scale=1` checks another scale.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TpchTest {
    private final BufferAllocator allocator = new RootAllocator();
    private final TpchData data =
            TpchData.generate(Double.parseDouble(System.getProperty("tpch.scale", "0.01")), allocator, _ -> {});
    private final Engine engine = Engine.open();
    private final List<Answer> expected = new ArrayList<>();
    private Path parquet;

    @BeforeAll
    void askDuckDb(@TempDir Path folder) throws IOException, SQLException {
        parquet = folder;
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            for (var table : data.tables().entrySet()) {
                String name = table.getKey();
                Path text = folder.resolve(name + ".tbl");
                writeText(table.getValue(), text);
                duckDb.execute(
                        "CREATE TABLE " + name + columnsOf(table.getValue().getFirst()));
                duckDb.execute("COPY " + name + " FROM '" + text + "' (DELIMITER '|', HEADER false)");
                duckDb.execute(
                        "COPY " + name + " TO '" + folder.resolve(name + ".parquet") + "' (ROW_GROUP_SIZE 20480)");
            }
            for (int query = 1; query <= TpchQueries.COUNT; query++) {
                expected.add(answerOf(duckDb.executeQuery(TpchQueries.text(query))));
            }
        }
        try (Session session = engine.openSession()) {
            data.load(session);
        }
    }

    @AfterAll
    void closeWithoutLeaks() {
        engine.close();
        data.close();
        allocator.close();
        assertThat(engine.memoryInUse()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "threads = 1",
                "threads = 2",
                "threads = 4; SET batch_size = 8",
                "adaptive = false",
                "join_strategy = broadcast_hash",
                "join_strategy = partitioned_hash",
                "join_strategy = sort_merge"
            })
    void loaded(String setting) {
        check(setting, _ -> {});
    }

    /// The queries list their tables with commas, so with no rule at all they are products of up to eight tables.
    @Test
    void withOnlyTheRulesThatMakeJoins() {
        Set<String> kept = Set.of(
                "CombineFilters",
                "ExtractCommonConjuncts",
                "PushPredicateThroughProject",
                "PushPredicateThroughJoin",
                "ReorderJoins");
        check(
                Optimizer.rules().values().stream()
                        .filter(rule -> !rule.mandatory() && !kept.contains(rule.name()))
                        .map(Rewrite::name)
                        .collect(Collectors.joining(",", "disabled_rules = '", "'")),
                _ -> {});
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads = 1", "threads = 2"})
    void fromArrow(String setting) {
        check(setting, data::register);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads = 1", "threads = 2"})
    void fromParquet(String setting) {
        check(
                setting,
                session -> data.tables()
                        .keySet()
                        .forEach(name -> session.execute("CREATE TEMPORARY VIEW " + name + " AS SELECT * FROM '"
                                + parquet.resolve(name + ".parquet") + "'")));
    }

    /// @param hideTables puts temporary views in front of the loaded tables
    private void check(String setting, Consumer<Session> hideTables) {
        List<String> faults = new ArrayList<>();
        long before = engine.memoryInUse();
        try (Session session = engine.openSession()) {
            session.execute("SET " + setting);
            hideTables.accept(session);
            for (int query = 1; query <= TpchQueries.COUNT; query++) {
                String label = "Q" + query + ": ";
                try {
                    Answer.of(session, TpchQueries.text(query))
                            .differenceFrom(expected.get(query - 1))
                            .ifPresent(difference -> faults.add(label + difference));
                } catch (IngotException failure) {
                    faults.add(label + failure.getMessage());
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(engine.memoryInUse()).isEqualTo(before);
    }

    private static String columnsOf(VectorSchemaRoot batch) {
        return batch.getFieldVectors().stream()
                .map(vector -> vector.getName()
                        + switch (vector.getMinorType()) {
                            case BIGINT -> " BIGINT";
                            case INT -> " INTEGER";
                            case DECIMAL -> " DECIMAL(15,2)";
                            case DATEDAY -> " DATE";
                            default -> " VARCHAR";
                        })
                .collect(Collectors.joining(", ", " (", ")"));
    }

    private static void writeText(List<VectorSchemaRoot> batches, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (VectorSchemaRoot batch : batches) {
                for (int row = 0; row < batch.getRowCount(); row++) {
                    StringJoiner line = new StringJoiner("|", "", "\n");
                    for (FieldVector vector : batch.getFieldVectors()) {
                        line.add(""
                                + (vector instanceof DateDayVector days
                                        ? LocalDate.ofEpochDay(days.get(row))
                                        : vector.getObject(row)));
                    }
                    out.write(line.toString());
                }
            }
        }
    }

    private static Answer answerOf(ResultSet result) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
            List<Object> cells = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                cells.add(result.getObject(column));
            }
            rows.add(cells);
        }
        return new Answer(rows);
    }
}
