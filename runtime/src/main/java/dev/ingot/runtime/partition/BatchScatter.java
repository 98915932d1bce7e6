package dev.ingot.runtime.partition;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Selections;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Deals the rows of batches out to a buffer for each partition, and hands on each buffer as it fills.
public final class BatchScatter implements AutoCloseable {
    private static final int FEWEST_ROWS = 8;

    /// Takes the rows that a partition has collected.
    public interface Target {
        /// Takes at least one row and at most a batch of them, which last only for the call.
        void accept(int partition, Batch batch);
    }

    private final List<ColumnFormat> formats;
    private final Allocator allocator;
    private final Lookups lookups;
    private final Target target;
    private final long partitionBytes;
    private final int capacity;
    private final @Nullable BatchBuffer[] buffers;
    private final int[] ends;
    private long sorted;

    /// @param bufferBytes about how much the buffers may hold together
    public BatchScatter(
            List<ColumnFormat> formats, int partitions, long bufferBytes, QueryResources resources, Target target) {
        this.formats = formats;
        this.allocator = resources.allocator().child();
        this.lookups = new Lookups(formats, allocator);
        this.target = target;
        partitionBytes = bufferBytes / partitions;
        // Where there are strings, most of the room is left for their bytes.
        int rowBytes =
                Math.max(1, BatchBuffer.rowBytes(formats)) * (formats.stream().anyMatch(Lookups::isText) ? 2 : 1);
        capacity = Math.clamp(partitionBytes / rowBytes, FEWEST_ROWS, resources.batchRows());
        buffers = new BatchBuffer[partitions];
        ends = new int[partitions];
    }

    /// Adds a batch in any encodings. Columns beyond those of the formats are left out.
    ///
    /// @param partitionNumbers an `int` for each row; not read if there is only one partition
    public void add(Batch batch, long partitionNumbers) {
        Batch resolved = lookups.resolve(batch, Selections.IDENTITY, batch.rows());
        if (buffers.length == 1) {
            append(0, resolved, Selections.IDENTITY, batch.rows());
            return;
        }
        sortRows(partitionNumbers, batch.rows());
        int start = 0;
        for (int partition = 0; partition < ends.length; partition++) {
            append(partition, resolved, sorted + (long) start * Integer.BYTES, ends[partition] - start);
            start = ends[partition];
        }
    }

    /// Hands on the rows that are left.
    public void flush() {
        for (int partition = 0; partition < buffers.length; partition++) {
            BatchBuffer buffer = buffers[partition];
            if (buffer != null && buffer.rows() > 0) {
                flush(partition, buffer);
            }
        }
    }

    @Override
    public void close() {
        allocator.close();
    }

    /// Lists the rows partition by partition, and notes where each list ends.
    private void sortRows(long partitionNumbers, int rows) {
        if (sorted == 0) {
            sorted = allocator.allocate((long) QueryResources.MAX_BATCH_ROWS * Integer.BYTES);
        }
        int[] next = ends;
        Arrays.fill(next, 0);
        for (int row = 0; row < rows; row++) {
            next[Selections.get(partitionNumbers, row)]++;
        }
        for (int partition = 0, start = 0; partition < next.length; partition++) {
            int count = next[partition];
            next[partition] = start;
            start += count;
        }
        long positions = sorted;
        for (int row = 0; row < rows; row++) {
            Selections.put(positions, next[Selections.get(partitionNumbers, row)]++, row);
        }
    }

    private void append(int partition, Batch batch, long selection, int count) {
        for (int done = 0; done < count; ) {
            BatchBuffer buffer = buffers[partition];
            if (buffer == null) {
                buffer = new BatchBuffer(formats, allocator, capacity);
                buffers[partition] = buffer;
            }
            done += buffer.append(batch, selection + (long) done * Integer.BYTES, count - done);
            if (done < count || buffer.room() == 0 || buffer.bytes() > partitionBytes) {
                flush(partition, buffer);
            }
        }
    }

    private void flush(int partition, BatchBuffer buffer) {
        target.accept(partition, buffer.batch());
        buffer.clear();
    }
}
