package dev.ingot.runtime.arrow;

import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Batch;
import java.util.List;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.AllocationOutcome;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// Turns a query's batches into Arrow's. Thread-safe.
public final class ArrowBatches {
    private final List<DataType> types;
    private final BufferAllocator allocator;

    /// Copies batches of these types, in any encoding, into buffers from `allocator`.
    public ArrowBatches(List<DataType> types, BufferAllocator allocator) {
        this.types = List.copyOf(types);
        this.allocator = allocator;
    }

    /// The schema of the batches that [#copy] makes. Every field is nullable.
    public static Schema schemaOf(List<Column> columns) {
        return new Schema(columns.stream()
                .map(column -> ArrowTypes.toField(column.name(), column.type(), true))
                .toList());
    }

    /// An allocator whose buffers count against `budget`, and fail with SQLSTATE 53200 beyond it.
    public static BufferAllocator allocator(MemoryBudget budget) {
        AllocationListener listener = new AllocationListener() {
            @Override
            public void onPreAllocation(long size) {
                budget.reserve(size);
            }

            @Override
            public boolean onFailedAllocation(long size, AllocationOutcome outcome) {
                budget.release(size);
                return false;
            }

            @Override
            public void onRelease(long size) {
                budget.release(size);
            }
        };
        return new RootAllocator(listener, Long.MAX_VALUE);
    }

    /// A copy that shares nothing with `batch`. The caller closes it.
    public ArrowRecordBatch copy(Batch batch) {
        try (RecordBatchWriter writer = new RecordBatchWriter(allocator)) {
            for (int column = 0; column < types.size(); column++) {
                writer.write(
                        types.get(column),
                        new ResultValues.OfVector(batch.columns().get(column), batch.rows()));
            }
            return writer.toRecordBatch(batch.rows());
        }
    }

    /// The type of a field of [#schemaOf], but that an interval has all the units of its kind.
    public static DataType typeOf(Field field) {
        List<Field> children = field.getChildren();
        return switch (field.getType()) {
            case ArrowType.List _ -> new NestedType.ArrayType(typeOf(children.getFirst()));
            case ArrowType.Map _ -> {
                List<Field> entry = children.getFirst().getChildren();
                yield new NestedType.MapType(typeOf(entry.getFirst()), typeOf(entry.getLast()));
            }
            case ArrowType.Struct _ ->
                new NestedType.StructType(children.stream()
                        .map(child -> new Column(child.getName(), typeOf(child)))
                        .toList());
            default -> ArrowTypes.toSql(field);
        };
    }
}
