package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import dev.ingot.runtime.vector.Selections;
import java.util.Comparator;
import java.util.List;

/// Loads integers in the narrowest width that holds them all, and other fixed-width values as they are.
final class FixedWidthLoader implements ColumnLoader {
    private final DataType type;
    private final boolean narrows;
    private final Encoding staging;
    private final Slab slab;

    FixedWidthLoader(DataType type, Slab slab) {
        this.type = type;
        this.narrows = type.carrier().isInteger();
        this.staging = narrows ? Encoding.INT64 : Encoding.plain(type);
        this.slab = slab;
    }

    @Override
    public Stage stage(Allocator scratch) {
        return new ValueStage(scratch);
    }

    @Override
    public Loaded complete(List<Piece> pieces, QueryResources resources) {
        Encoding widest = pieces.stream()
                .map(piece -> piece.vector().encoding())
                .max(Comparator.comparingInt(Encoding::width))
                .orElse(Encoding.plain(type));
        return Loaded.converting(
                new ColumnFormat(type, widest, null, Guarantees.NONE),
                pieces,
                piece -> widen(piece, widest),
                resources);
    }

    private ColumnVector widen(Piece piece, Encoding encoding) {
        ColumnVector vector = piece.vector();
        if (vector.encoding() == encoding) {
            return vector;
        }
        ColumnVector widened = slab.storeIntegers(
                vector.values(), vector.encoding().width(), piece.rows(), encoding, vector.validity());
        slab.discard(vector, piece.rows());
        return widened;
    }

    private final class ValueStage implements Stage {
        private final Decoder decoder;
        private final StagingBuffer values;
        private final StagedNulls nulls;
        private int rows;

        ValueStage(Allocator scratch) {
            decoder = new Decoder(
                    new ColumnFormat(type, staging, null, Guarantees.NONE), scratch, QueryResources.MAX_BATCH_ROWS);
            values = new StagingBuffer(scratch);
            nulls = new StagedNulls(scratch);
        }

        @Override
        public void append(ColumnVector vector, int count) {
            long width = staging.width();
            long target = values.reserve((rows + count) * width) + rows * width;
            Memory.copy(decoder.decode(vector, Selections.IDENTITY, count).values(), target, count * width);
            if (nulls.append(vector, count, rows) && narrows) {
                // Zero fits any width, so what lay under a NULL cannot widen the column.
                for (int row = 0; row < count; row++) {
                    if (vector.isNull(row)) {
                        Memory.putLong(target + row * width, 0);
                    }
                }
            }
            rows += count;
        }

        @Override
        public Piece seal() {
            long validity = nulls.seal(rows, slab);
            ColumnVector vector = narrows
                    ? slab.storeIntegers(values.address(), Long.BYTES, rows, narrowest(), validity)
                    : new ColumnVector(staging, slab.copyOf(values.address(), (long) rows * staging.width()), validity);
            Piece piece = new Piece(rows, vector, null);
            rows = 0;
            return piece;
        }

        private Encoding narrowest() {
            long address = values.address();
            long magnitudes = 0;
            for (int row = 0; row < rows; row++) {
                long value = Memory.getLong(address + (long) row * Long.BYTES);
                magnitudes |= value ^ (value >> 63);
            }
            return Encoding.narrowest(new Range(0, magnitudes));
        }
    }
}
