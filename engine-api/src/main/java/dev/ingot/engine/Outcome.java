package dev.ingot.engine;

import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// What a statement gives back.
///
/// @param batches gives each batch, for the caller to close, and then null
public record Outcome(List<Column> columns, long affectedRows, Supplier<@Nullable ArrowRecordBatch> batches) {
    /// Stands for the affected rows of a statement that runs only for the rows that it gives.
    public static final long ONLY_READS = -1;

    static final Outcome NOTHING = stored(0);

    static Outcome stored(long rows) {
        return new Outcome(List.of(), rows, () -> null);
    }

    /// Rows of strings that the engine has at hand.
    static Outcome text(List<String> names, List<List<String>> rows, BufferAllocator allocator) {
        List<Column> columns =
                names.stream().map(name -> new Column(name, Primitive.STRING)).toList();
        AtomicBoolean given = new AtomicBoolean(rows.isEmpty());
        return new Outcome(
                columns,
                ONLY_READS,
                () -> given.getAndSet(true) ? null : batchOf(ArrowBatches.schemaOf(columns), rows, allocator));
    }

    private static ArrowRecordBatch batchOf(Schema schema, List<List<String>> rows, BufferAllocator allocator) {
        try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    byte[] text = rows.get(row).get(column).getBytes(StandardCharsets.UTF_8);
                    ((VarCharVector) root.getVector(column)).setSafe(row, text);
                }
            }
            root.setRowCount(rows.size());
            return new VectorUnloader(root).getRecordBatch();
        }
    }
}
