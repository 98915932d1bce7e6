package dev.ingot.runtime.scan;

import dev.ingot.runtime.filter.BatchColumns;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.Prefetch;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The columns of a reader's current batch, each read and decoded at most once.
///
/// That is enough because the rows wanted of a batch only ever become fewer.
final class ReaderColumns implements BatchColumns {
    /// With at most one string in this many selected, the processor does not foresee which bytes will be read.
    private static final int SPARSITY = 4;

    private final BatchReader reader;
    private final Decoder[] decoders;
    private final @Nullable ColumnVector[] stored;
    private final @Nullable ColumnVector[] decoded;

    ReaderColumns(BatchReader reader, List<ColumnFormat> formats, Allocator allocator, int batchRows) {
        this.reader = reader;
        decoders = new Decoder[formats.size()];
        Arrays.setAll(decoders, column -> new Decoder(formats.get(column), allocator, batchRows));
        stored = new ColumnVector[formats.size()];
        decoded = new ColumnVector[formats.size()];
    }

    /// Called when the reader has moved on to another batch.
    void forget() {
        Arrays.fill(stored, null);
        Arrays.fill(decoded, null);
    }

    @Override
    public ColumnVector stored(int column, long selection, int count) {
        ColumnVector vector = stored[column];
        if (vector == null) {
            vector = reader.column(column, selection, count);
            stored[column] = vector;
            if (vector.encoding() == Encoding.OFFSETS && isSparse(selection, count)) {
                prefetchStrings(vector, selection, count);
            }
        }
        return vector;
    }

    @Override
    public ColumnVector decoded(int column, long selection, int count) {
        ColumnVector vector = decoded[column];
        if (vector == null) {
            vector = decoders[column].decode(stored(column, selection, count), selection, count);
            decoded[column] = vector;
        }
        return vector;
    }

    private static boolean isSparse(long selection, int count) {
        return count > 0 && Selections.get(selection, count - 1) >= count * SPARSITY;
    }

    private static void prefetchStrings(ColumnVector strings, long selection, int count) {
        long seen = 0;
        for (int i = 0; i < count; i++) {
            long offset = strings.values() + 4L * Selections.get(selection, i);
            int start = Memory.getInt(offset);
            int end = Memory.getInt(offset + Integer.BYTES);
            if (start < end) {
                seen |= Memory.getByte(strings.bytes() + start) | Memory.getByte(strings.bytes() + end - 1);
            }
        }
        Prefetch.keep(seen);
    }
}
