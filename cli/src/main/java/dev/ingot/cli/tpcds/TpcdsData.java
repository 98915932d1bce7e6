package dev.ingot.cli.tpcds;

import dev.ingot.Session;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Generates the tables into an engine, one at a time and each in parallel.
public final class TpcdsData {
    private TpcdsData() {}

    /// `progress` is told the fraction that is done, by several threads.
    public static void load(double scale, Session session, DoubleConsumer progress) {
        load(TpcdsTable.all(), scale, session, progress);
    }

    /// Generates only these tables.
    public static void load(List<TpcdsTable> tables, double scale, Session session, DoubleConsumer progress) {
        double total = tables.stream()
                .mapToLong(table ->
                        (long) table.parts(scale).size() * table.columns().size())
                .sum();
        AtomicLong done = new AtomicLong();
        for (TpcdsTable table : tables) {
            Schema schema = new Schema(table.columns().stream()
                    .map(name -> Field.nullable(name, ArrowType.Utf8.INSTANCE))
                    .toList());
            List<Iterable<List<@Nullable String>>> parts = table.parts(scale);
            try (BufferAllocator allocator = new RootAllocator()) {
                List<VectorSchemaRoot> batches = parts.stream()
                        .map(_ -> VectorSchemaRoot.create(schema, allocator))
                        .toList();
                try {
                    IntStream.range(0, parts.size()).parallel().forEach(part -> {
                        fill(batches.get(part), parts.get(part));
                        progress.accept(done.addAndGet(table.columns().size()) / total);
                    });
                    session.register("generated", batches);
                    session.execute(
                            "CREATE TABLE %s AS SELECT %s FROM generated".formatted(table.name(), table.casts()));
                } finally {
                    session.execute("DROP VIEW IF EXISTS generated");
                    batches.forEach(VectorSchemaRoot::close);
                }
            }
        }
    }

    private static void fill(VectorSchemaRoot batch, Iterable<List<@Nullable String>> rows) {
        batch.allocateNew();
        int count = 0;
        for (List<@Nullable String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                String text = row.get(column);
                if (text != null) {
                    ((VarCharVector) batch.getVector(column)).setSafe(count, text.getBytes(StandardCharsets.UTF_8));
                }
            }
            count++;
        }
        batch.setRowCount(count);
    }
}
