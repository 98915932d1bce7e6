package dev.ingot.engine;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.arrow.ArrowTypes;
import dev.ingot.runtime.type.Column;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// The vectors that hold a result's current batch.
///
/// They are loaded without Arrow's `VectorLoader`, and get a root only when one is asked for. Both need a `Schema`,
/// whose first use sets up a JSON mapper, and that would be a quarter of the time to a JVM's first answer.
public final class ResultVectors {
    private final List<Field> fields;
    private final List<FieldVector> vectors;
    private int rows;
    private boolean closed;
    private @Nullable VectorSchemaRoot root;

    public ResultVectors(List<Column> columns, BufferAllocator allocator) {
        fields = Lists.map(columns, column -> ArrowTypes.toField(column.name(), column.type(), true));
        vectors = Lists.map(fields, field -> field.createVector(allocator));
    }

    public FieldVector get(int column) {
        return vectors.get(column);
    }

    public int rows() {
        return rows;
    }

    /// The same object each time, which follows the batches.
    public VectorSchemaRoot root() {
        if (root == null) {
            root = new VectorSchemaRoot(fields, vectors, rows);
        }
        return root;
    }

    /// Retains the buffers of a batch, which the engine wrote: uncompressed, and with no views.
    public synchronized void load(ArrowRecordBatch batch) {
        requireOpen();
        Iterator<ArrowFieldNode> nodes = batch.getNodes().iterator();
        Iterator<ArrowBuf> buffers = batch.getBuffers().iterator();
        for (int column = 0; column < fields.size(); column++) {
            load(vectors.get(column), fields.get(column), nodes, buffers);
        }
        rows = batch.getLength();
        if (root != null) {
            root.setRowCount(rows);
        }
    }

    public synchronized void requireOpen() {
        if (closed) {
            throw EngineErrors.closed("the result");
        }
    }

    /// Frees the batch, and takes no more. It waits for whoever reads a cell under this object's lock.
    public synchronized void close() {
        closed = true;
        clear();
    }

    public synchronized void clear() {
        rows = 0;
        if (root == null) {
            vectors.forEach(FieldVector::clear);
        } else {
            root.clear();
        }
    }

    private static void load(
            FieldVector vector, Field field, Iterator<ArrowFieldNode> nodes, Iterator<ArrowBuf> buffers) {
        ArrowBuf[] own = new ArrowBuf[TypeLayout.getTypeBufferCount(field.getType())];
        Arrays.setAll(own, _ -> buffers.next());
        vector.loadFieldBuffers(nodes.next(), Arrays.asList(own));
        for (int child = 0; child < field.getChildren().size(); child++) {
            load(vector.getChildrenFromFields().get(child), field.getChildren().get(child), nodes, buffers);
        }
    }
}
