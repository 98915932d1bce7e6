package dev.ingot.runtime.scan;

import dev.ingot.runtime.filter.BatchColumns;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The columns of a reader's current batch, each read and decoded at most once.
///
/// That is enough because the rows wanted of a batch only ever become fewer.
final class ReaderColumns implements BatchColumns {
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
}
