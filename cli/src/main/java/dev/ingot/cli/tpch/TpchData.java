package dev.ingot.cli.tpch;

import dev.ingot.Session;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// The eight TPC-H tables as Arrow batches, with BIGINT keys, DECIMAL(15,2) amounts and DATE dates.
public final class TpchData implements AutoCloseable {
    private final Map<String, List<VectorSchemaRoot>> tables = new LinkedHashMap<>();

    private TpchData() {}

    /// Generates the tables in parallel. `progress` is told the fraction that is done, by several threads.
    public static TpchData generate(double scale, BufferAllocator allocator, DoubleConsumer progress) {
        TpchData data = new TpchData();
        Map<TablePart<?>, VectorSchemaRoot> batches = new LinkedHashMap<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            TablePart.all(table, scale).forEach(part -> batches.put(part, part.emptyBatch(allocator)));
        }
        batches.forEach((part, batch) -> data.tables
                .computeIfAbsent(part.table().getTableName(), _ -> new ArrayList<>())
                .add(batch));

        double total =
                batches.keySet().stream().mapToLong(TablePart::expectedRows).sum();
        AtomicLong done = new AtomicLong();
        List.copyOf(batches.entrySet()).parallelStream().forEach(entry -> {
            entry.getKey().generateInto(entry.getValue());
            progress.accept(done.addAndGet(entry.getKey().expectedRows()) / total);
        });
        return data;
    }

    /// Each table's batches, in row order, by the table's name.
    public Map<String, List<VectorSchemaRoot>> tables() {
        return Collections.unmodifiableMap(tables);
    }

    /// Has a session scan the batches in place.
    public void register(Session session) {
        tables.forEach(session::register);
    }

    /// Loads the batches into tables of the session's engine, which no longer needs them afterwards.
    public void load(Session session) {
        tables.forEach((name, batches) -> {
            session.register("generated", batches);
            session.execute("CREATE TABLE " + name + " AS SELECT * FROM generated; DROP VIEW generated");
        });
    }

    @Override
    public void close() {
        tables.values().forEach(batches -> batches.forEach(VectorSchemaRoot::close));
    }
}
