package dev.ingot.codegen.program;

import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.exec.QueryResources;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/// What one thread's instance of a program works with: scratch memory, and objects made for that thread.
public final class Workspace {
    private final QueryResources resources;
    private final RowCounter rows = new RowCounter();
    private final Map<Object, Object> locals = new HashMap<>();

    /// The resources' allocator is closed when the thread has finished with the program.
    public Workspace(QueryResources resources) {
        this.resources = resources;
    }

    public QueryResources resources() {
        return resources;
    }

    public RowCounter rows() {
        return rows;
    }

    /// Scratch memory with `width` bytes for each row of a batch.
    public long batchBuffer(int width) {
        return resources.allocator().allocate((long) resources.batchRows() * width);
    }

    public <T> void put(Class<T> type, T local) {
        locals.put(type, local);
    }

    public <T> T get(Class<T> type) {
        return type.cast(Objects.requireNonNull(locals.get(type)));
    }
}
