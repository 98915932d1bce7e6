package dev.ingot.runtime.partition;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Brings fixed-width columns into the dictionaries of their formats, or out of any, so that values can just be moved.
final class Lookups {
    private final List<ColumnFormat> formats;
    private final Allocator allocator;
    private final @Nullable Decoder[] decoders;

    Lookups(List<ColumnFormat> formats, Allocator allocator) {
        this.formats = formats;
        this.allocator = allocator;
        decoders = new Decoder[formats.size()];
    }

    /// Whether a column's values are strings, rather than numbers or codes.
    static boolean isText(ColumnFormat format) {
        return format.type().carrier() == Carrier.BYTES && format.dictionary() == null;
    }

    /// The batch with its selected rows resolved, until the next call.
    Batch resolve(Batch batch, long selection, int count) {
        List<ColumnVector> resolved = null;
        for (int column = 0; column < decoders.length; column++) {
            ColumnFormat format = formats.get(column);
            ColumnVector vector = batch.columns().get(column);
            if (vector.dictionary() != format.dictionary() && !isText(format)) {
                Decoder decoder = decoders[column];
                if (decoder == null) {
                    decoder = new Decoder(format, allocator, QueryResources.MAX_BATCH_ROWS);
                    decoders[column] = decoder;
                }
                resolved = resolved == null ? new ArrayList<>(batch.columns()) : resolved;
                resolved.set(column, decoder.decode(vector, selection, count));
            }
        }
        return resolved == null ? batch : new Batch(batch.rows(), resolved);
    }
}
