package dev.ingot.spark.exchange;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.partition.BatchCodec;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import org.apache.spark.unsafe.array.ByteArrayMethods;

/// Turns batches into arrays of bytes, which Spark can send, and back. For one thread.
final class Blocks {
    private final BatchCodec codec;
    private final Arena arena;

    Blocks(List<Column> columns, Allocator allocator) {
        codec = new BatchCodec(formats(columns));
        arena = new Arena(allocator);
    }

    static List<ColumnFormat> formats(List<Column> columns) {
        return columns.stream().map(column -> ColumnFormat.plain(column.type())).toList();
    }

    byte[] encode(Batch batch) {
        arena.reset();
        long block = arena.allocate(codec.maxBytes(batch));
        long length = codec.encode(batch, block);
        if (length > ByteArrayMethods.MAX_ROUNDED_ARRAY_LENGTH) {
            throw new QueryException(SqlState.LIMIT_EXCEEDED, "one batch of rows exceeds 2 GB");
        }
        return Memory.getBytes(block, (int) length);
    }

    /// The batch in the first `length` bytes, which lasts until the next call.
    Batch decode(byte[] bytes, int length) {
        arena.reset();
        // Kernels read a bitmap by whole words, and the padding of the last part covers that.
        long block = arena.allocate(length);
        Memory.putBytes(block, bytes, 0, length);
        return codec.decode(block);
    }
}
