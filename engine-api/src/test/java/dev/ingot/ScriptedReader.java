package dev.ingot;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/// A reader whose batches are the results of the queries that it is fed, and that waits when it has none.
final class ScriptedReader extends ArrowReader {
    private static final String END = "";

    private final Session session;
    private final String first;
    private final BlockingQueue<String> queries = new LinkedBlockingQueue<>();
    final AtomicInteger loads = new AtomicInteger();
    volatile boolean closed;

    /// @param schema a query with the reader's columns
    ScriptedReader(Session session, BufferAllocator allocator, String schema) {
        super(allocator);
        this.session = session;
        this.first = schema;
    }

    ScriptedReader feed(String... batches) {
        queries.addAll(List.of(batches));
        return this;
    }

    ScriptedReader end() {
        return feed(END);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        loads.incrementAndGet();
        String query;
        try {
            query = queries.take();
        } catch (InterruptedException interrupt) {
            throw new IOException(interrupt);
        }
        if (query.equals(END)) {
            return false;
        }
        try (QueryResult result = session.sql(query).run(allocator)) {
            result.loadNextBatch();
            try (ArrowRecordBatch batch = new VectorUnloader(result.getVectorSchemaRoot()).getRecordBatch()) {
                new VectorLoader(getVectorSchemaRoot()).load(batch);
            }
        }
        return true;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        closed = true;
    }

    @Override
    protected Schema readSchema() {
        try (QueryResult result = session.query(first)) {
            return result.getVectorSchemaRoot().getSchema();
        }
    }
}
