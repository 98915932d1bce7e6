package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.DuckDbContender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBConnection;

/// Lends Arrow batches to DuckDB, without copying them.
///
/// Its driver reads a stream once and in all its columns. So each mention of a table gets a stream of its own, with
/// only the columns that the query names, before the clock starts.
final class ArrowStreams implements DuckDbContender.Streams {
    private final Map<String, List<VectorSchemaRoot>> tables;
    private final BufferAllocator allocator;
    private final List<AutoCloseable> open = new ArrayList<>();

    ArrowStreams(Map<String, List<VectorSchemaRoot>> tables, BufferAllocator allocator) {
        this.tables = tables;
        this.allocator = allocator;
    }

    @Override
    public String register(DuckDBConnection connection, String sql) {
        return TableNames.replace(sql, table -> {
            String name = table + "_" + open.size();
            AutoCloseable stream = export(new Replay(Objects.requireNonNull(tables.get(table)), sql, allocator));
            open.add(stream);
            connection.registerArrowStream(name, stream);
            return name;
        });
    }

    /// Arrow's C interface is native code that only this workload needs, so it is looked up as DuckDB's driver does.
    private AutoCloseable export(ArrowReader reader) {
        try {
            Class<?> type = Class.forName("org.apache.arrow.c.ArrowArrayStream");
            Object stream = type.getMethod("allocateNew", BufferAllocator.class).invoke(null, allocator);
            Class.forName("org.apache.arrow.c.Data")
                    .getMethod("exportArrayStream", BufferAllocator.class, ArrowReader.class, type)
                    .invoke(null, allocator, reader, stream);
            return (AutoCloseable) stream;
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("DuckDB needs arrow-c-data to scan Arrow", failure);
        }
    }

    @Override
    public void release() {
        AutoCloseables.closeNoChecked(AutoCloseables.all(open));
        open.clear();
    }

    private static final class Replay extends ArrowReader {
        private final Iterator<VectorSchemaRoot> batches;
        private final List<Field> fields;

        Replay(List<VectorSchemaRoot> batches, String sql, BufferAllocator allocator) {
            super(allocator);
            this.batches = batches.iterator();
            this.fields = batches.getFirst().getSchema().getFields().stream()
                    .filter(field -> sql.contains(field.getName()))
                    .toList();
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            if (!batches.hasNext()) {
                return false;
            }
            VectorSchemaRoot batch = batches.next();
            List<FieldVector> vectors = fields.stream()
                    .map(field -> batch.getVector(field.getName()))
                    .toList();
            prepareLoadNextBatch();
            loadRecordBatch(new VectorUnloader(new VectorSchemaRoot(vectors)).getRecordBatch());
            return true;
        }

        @Override
        public long bytesRead() {
            return 0;
        }

        @Override
        protected void closeReadSource() {}

        @Override
        protected Schema readSchema() {
            return new Schema(fields);
        }
    }
}
