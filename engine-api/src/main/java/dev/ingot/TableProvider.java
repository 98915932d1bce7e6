package dev.ingot;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// A table whose rows your code supplies as Arrow batches, anew for each scan. Several queries may use it at once.
///
/// Whatever it throws fails the query with SQLSTATE 39000, as the cause of the [IngotException].
public interface TableProvider {
    /// The columns, with the types of their values rather than of any dictionary's codes. It is asked for once.
    Schema schema();

    /// About how many rows there are, which steers the order of joins.
    default long estimatedRows() {
        return 1_000_000;
    }

    /// Whether a scan may be dropped and begun again, as it is when an operator does not fit in memory. A provider
    /// that uses up what it gives, such as a queue, says no. That operator then overflows, which is slower.
    default boolean isRepeatable() {
        return true;
    }

    /// Divides a scan into parts, in row order, which are read in parallel.
    List<Partition> scan(Request request) throws IOException;

    /// What one scan needs. A provider may ignore any of it and give every row and column.
    ///
    /// @param columns those that each batch must have, by name and in any layout of their type; perhaps none
    /// @param filters a row that fails one may be left out; Ingot applies them again
    /// @param limit any rows after the first so many may be left out
    /// @param allocator for the batches, which then count against `memory_limit`
    record Request(List<String> columns, List<ColumnFilter> filters, OptionalLong limit, BufferAllocator allocator) {}

    /// Some of a scan's rows.
    @FunctionalInterface
    interface Partition {
        /// Is called at most once, on any thread. Ingot closes the reader, and holds no batch past the next.
        ArrowReader open() throws IOException;
    }
}
